// Builds elements. A user's words only ever become text nodes and property values.

import { t } from "./messages.js";

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(
    document.createElement(tag),
    typeof properties === "string" ? { className: properties } : properties,
  );
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

export const partsOf = (root) => (name) => root.querySelector(`.gp-${name}`);

export function fillSelect(select, options, value) {
  select.replaceChildren(...options.map(([own, name]) => new Option(name, own)));
  select.value = value;
}

// A checkbox for each option; `onchange` gets the values that are ticked.
export function fillChoices(holder, options, chosen, onchange) {
  const ticked = () => [...holder.querySelectorAll("input:checked")].map((box) => box.value);
  const box = (value) =>
    element("input", { type: "checkbox", value, checked: chosen.includes(value), onchange: () => onchange(ticked()) });
  holder.replaceChildren(...options.map(([value, name]) => element("label", "gp-choice", box(value), name)));
}

// A bar of buttons, each of which shows the panel that its `data-view` names.
export function switcher(bar, panelOf, onchange) {
  const show = (name) => {
    for (const tab of bar.children) {
      tab.ariaPressed = String(tab.dataset.view === name);
      panelOf(tab.dataset.view).hidden = tab.dataset.view !== name;
    }
    onchange(name);
  };
  for (const tab of bar.children) tab.onclick = () => show(tab.dataset.view);
  return show;
}

export const linesOf = (text) => [...new Set(text.split(/[\s,;]+/).filter(Boolean))];

export function change(wrong, right) {
  return [wrong && element("del", "", wrong), right && element("ins", "", right)];
}

// Runs an action, and shows in `alert` why it failed.
export const reporting =
  (alert, action) =>
  async (...given) => {
    alert.textContent = "";
    try {
      return await action(...given);
    } catch (error) {
      alert.textContent = error.message;
    }
  };

export async function copy(text, control) {
  try {
    await navigator.clipboard.writeText(text);
    control.textContent = t("Copied");
    return true;
  } catch {
    control.textContent = t("Selected: now copy it");
    return false;
  }
}

// The list of cards beside the text. A learner's words only ever become text nodes.

import { keyOf } from "./findings.js";

const MOST_CARDS = 150;
const CONTEXT = 18;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick });
}

function preview(doc, { from, to, replacement }) {
  const before = doc.sliceString(Math.max(from - CONTEXT, doc.lineAt(from).from), from).match(/\S*\s*$/u)[0];
  const after = doc.sliceString(to, Math.min(to + CONTEXT, doc.lineAt(to).to)).match(/^\s*\S*/u)[0];
  const original = doc.sliceString(from, to);
  const parts = [];
  if (original) parts.push(element(replacement === null ? "mark" : "del", "", original));
  if (replacement) parts.push(element("ins", "", replacement));
  return element("span", "gp-preview", before, ...parts, after);
}

function card(doc, finding, actions) {
  const title = element("span", "gp-title", finding.title);
  const head = button("gp-open", () => actions.open(finding), title, preview(doc, finding));
  head.ariaExpanded = String(finding.active);
  const made = element("li", `gp-card gp-${finding.kind}${finding.active ? " gp-active" : ""}`, head);
  made.dataset.key = keyOf(finding);
  if (finding.active) {
    const buttons = element("div", "gp-actions");
    if (finding.replacement !== null) buttons.append(button("gp-accept", () => actions.accept(finding), "Accept"));
    if (finding.kind !== "unchecked") buttons.append(button("gp-dismiss", () => actions.dismiss(finding), "Dismiss"));
    made.append(element("p", "gp-note", finding.note), buttons);
  }
  return made;
}

export function renderCards(list, doc, findings, actions) {
  const activeAt = findings.findIndex((finding) => finding.active);
  const first = activeAt < MOST_CARDS ? 0 : activeAt - MOST_CARDS / 2;
  const cards = findings.slice(first, first + MOST_CARDS).map((finding) => card(doc, finding, actions));
  // A recheck that changes nothing must not take a button away from under the pointer.
  if (cards.length === list.children.length && cards.every((made, n) => made.isEqualNode(list.children[n]))) return;

  const focused = list.contains(document.activeElement) ? document.activeElement.className : null;
  const { scrollTop } = list;
  list.replaceChildren(...cards);
  list.scrollTop = scrollTop;
  const active = list.querySelector(".gp-active");
  if (!active) return;
  if (focused) (active.getElementsByClassName(focused)[0] ?? active.firstChild).focus({ preventScroll: true });
  const overshoot = active.offsetTop + active.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(active.offsetTop, Math.max(scrollTop, overshoot));
}

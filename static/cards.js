// The list of cards beside the text.

import { button, change, element } from "./dom.js";
import { showFinding } from "./editor.js";
import { classesOf, keyOf, openFindings } from "./findings.js";

const MOST_CARDS = 150;
const CONTEXT = 18;

// The finding with the word on each side of it.
export function surroundings(doc, { from, to }) {
  const before = doc.sliceString(Math.max(from - CONTEXT, doc.lineAt(from).from), from).match(/\S*\s*$/u)[0];
  const after = doc.sliceString(to, Math.min(to + CONTEXT, doc.lineAt(to).to)).match(/^\s*\S*/u)[0];
  return { before, original: doc.sliceString(from, to), after };
}

export function card(view, finding, { title, withAnswer, body }) {
  const { before, original, after } = surroundings(view.state.doc, finding);
  const shortened = original.length > 120 ? `${original.slice(0, 120)}…` : original;
  const middle =
    withAnswer && finding.replacement !== null
      ? change(original, finding.replacement)
      : [element("mark", "", shortened || "‸ ")];
  const preview = element("span", { className: "gp-preview", lang: view.contentDOM.lang }, before, ...middle, after);
  const head = button("gp-open", () => showFinding(view, finding), element("span", "gp-title", title), preview);
  head.ariaExpanded = String(finding.active);
  const made = element(
    "li",
    `gp-card ${classesOf(finding)}`,
    head,
    finding.active && element("div", "gp-body", ...body()),
  );
  made.dataset.key = keyOf(finding);
  return made;
}

export function renderCards(list, findings, build) {
  const activeAt = findings.findIndex((finding) => finding.active);
  const first = activeAt < MOST_CARDS ? 0 : activeAt - MOST_CARDS / 2;
  const old = new Map([...list.children].map((made) => [made.dataset.key, made]));
  // A card that a recheck does not change stays, with whatever is being typed or clicked in it.
  const cards = findings
    .slice(first, first + MOST_CARDS)
    .map(build)
    .map((made) => (made.isEqualNode(old.get(made.dataset.key) ?? null) ? old.get(made.dataset.key) : made));
  if (cards.length === list.children.length && cards.every((made, n) => made === list.children[n])) return;

  const focused = list.contains(document.activeElement) ? document.activeElement : null;
  for (const made of old.values()) if (!cards.includes(made)) made.remove();
  cards.forEach((made, n) => made === list.children[n] || list.insertBefore(made, list.children[n] ?? null));
  const active = list.querySelector(".gp-active");
  if (focused && !active?.contains(focused)) {
    const same = active?.getElementsByClassName(focused.className)[0];
    (same ?? active?.firstChild ?? (focused.isConnected ? focused : list)).focus({ preventScroll: true });
  }
  if (!active) return;
  const overshoot = active.offsetTop + active.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(active.offsetTop, Math.max(list.scrollTop, overshoot));
}

// Arrows move between cards, and Escape goes back to the text.
export function navigateCards(list, view, ordered = openFindings) {
  list.addEventListener("keydown", (event) => {
    const open = ordered(view.state);
    const at = open.findIndex((finding) => keyOf(finding) === event.target.closest(".gp-card")?.dataset.key);
    const step = event.target.matches("input, textarea, select") ? 0 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && open[at + step]) {
      showFinding(view, open[at + step]);
      list.querySelector(".gp-active .gp-open").focus();
    } else if (event.key === "Escape") {
      if (open[at]) view.dispatch({ selection: { anchor: open[at].to } });
      showFinding(view, null);
      view.focus();
    } else return;
    event.preventDefault();
  });
}

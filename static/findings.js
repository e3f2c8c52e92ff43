// The findings as editor state: they follow the text as it is typed, and are drawn as underlines.

import { Decoration, EditorView, StateEffect, StateField, WidgetType, invertedEffects } from "./codemirror.js";

function mappedRange({ from, to }, changes, inward) {
  const start = changes.mapPos(from, inward);
  return { from: start, to: Math.max(start, changes.mapPos(to, -inward)) };
}

const mapped = (finding, changes) => ({
  ...finding,
  ...mappedRange(finding, changes, 1),
  sentence: finding.sentence && mappedRange(finding.sentence, changes, -1),
});

export const setFindings = StateEffect.define();
export const setActive = StateEffect.define();
export const setFilter = StateEffect.define();
export const dismiss = StateEffect.define({ map: mapped });
const restore = StateEffect.define({ map: mapped });

export const keyOf = (finding) =>
  JSON.stringify([finding.from, finding.to, finding.replacement, finding.kind === "hard"]);
export const isTyping = (transaction) => transaction.isUserEvent("input") || transaction.isUserEvent("delete");

// A finding is about words as they were, so typing in or against it ends it.
const surviving = (findings, changes, rangeOf = (finding) => finding) =>
  findings
    .filter((finding) => !changes.touchesRange(rangeOf(finding).from, rangeOf(finding).to))
    .map((finding) => mapped(finding, changes));

const field = StateField.define({
  create: () => ({ found: [], dismissed: [], active: null, filter: () => true }),
  update(value, transaction) {
    const next = { ...value };
    if (transaction.docChanged) {
      // What is typed anywhere in a sentence can make its other corrections wrong.
      const reach = (finding) => (isTyping(transaction) && finding.kind !== "hard" && finding.sentence) || finding;
      next.found = surviving(value.found, transaction.changes, reach);
      next.dismissed = surviving(value.dismissed, transaction.changes);
      next.active = value.active && (surviving([value.active], transaction.changes)[0] ?? null);
    }
    for (const effect of transaction.effects) {
      if (effect.is(setFindings)) next.found = effect.value.toSorted((a, b) => a.from - b.from || a.to - b.to);
      if (effect.is(setActive)) next.active = effect.value;
      if (effect.is(setFilter)) next.filter = effect.value;
      if (effect.is(dismiss)) next.dismissed = [...next.dismissed, effect.value];
      if (effect.is(restore))
        next.dismissed = next.dismissed.filter((finding) => keyOf(finding) !== keyOf(effect.value));
    }
    return Object.keys(next).every((name) => next[name] === value[name]) ? value : next;
  },
});

export const allFindings = (state) => state.field(field).found;
export const dismissedFindings = (state) => state.field(field).dismissed;
export const findingsChanged = ({ state, startState }) => state.field(field) !== startState.field(field);

export function openFindings(state, filter = state.field(field).filter) {
  const { found, dismissed, active } = state.field(field);
  const hidden = new Set(dismissed.map(keyOf));
  const activeKey = active && keyOf(active);
  return found
    .filter((finding) => filter(finding) && !hidden.has(keyOf(finding)))
    .map((finding) => ({ ...finding, active: keyOf(finding) === activeKey }));
}

// Something missing has no text to underline, so a caret stands in its place.
class Caret extends WidgetType {
  constructor(className) {
    super();
    this.className = className;
  }
  eq(other) {
    return other.className === this.className;
  }
  toDOM() {
    return Object.assign(document.createElement("span"), { className: this.className, ariaHidden: "true" });
  }
  ignoreEvent() {
    return false;
  }
}

export const classesOf = ({ kind, active, decision }) =>
  `gp-${kind}${active ? " gp-active" : ""}${decision ? ` gp-is-${decision}` : ""}`;

function decorate(finding) {
  const { from, to } = finding;
  if (from < to) return Decoration.mark({ class: `gp-mark ${classesOf(finding)}` }).range(from, to);
  return Decoration.widget({ widget: new Caret(`gp-caret ${classesOf(finding)}`), side: 1 }).range(from);
}

const undoable = invertedEffects.of(({ effects }) =>
  effects.flatMap((effect) => {
    if (effect.is(dismiss)) return [restore.of(effect.value)];
    return effect.is(restore) ? [dismiss.of(effect.value)] : [];
  }),
);

const openOnClick = EditorView.domEventHandlers({
  click(event, view) {
    const mark = event.target.closest(".gp-mark, .gp-caret");
    const at = mark && view.posAtDOM(mark);
    const isCaret = mark?.classList.contains("gp-caret");
    const hit = ({ from, to }) => (isCaret ? from === at && to === at : from <= at && at < to);
    view.dispatch({ effects: setActive.of((mark && openFindings(view.state).findLast(hit)) ?? null) });
  },
});

export const findings = [
  field,
  undoable,
  openOnClick,
  EditorView.decorations.compute([field], (state) => Decoration.set(openFindings(state).map(decorate), true)),
];

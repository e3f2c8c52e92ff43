// The findings as editor state: they follow the text as it is typed, and are drawn as underlines.

import { Decoration, EditorView, StateEffect, StateField, WidgetType, invertedEffects } from "./codemirror.js";

const mapped = (finding, changes) => {
  const from = changes.mapPos(finding.from, 1);
  return { ...finding, from, to: Math.max(from, changes.mapPos(finding.to, -1)) };
};

export const setFindings = StateEffect.define();
export const setActive = StateEffect.define();
export const dismiss = StateEffect.define({ map: mapped });
const restore = StateEffect.define({ map: mapped });

export const keyOf = (finding) => JSON.stringify([finding.from, finding.to, finding.replacement]);

// A finding is about words as they were, so typing in or against it ends it.
const surviving = (findings, changes) =>
  findings.filter(({ from, to }) => !changes.touchesRange(from, to)).map((finding) => mapped(finding, changes));

const field = StateField.define({
  create: () => ({ found: [], dismissed: [], active: null }),
  update(value, { docChanged, changes, effects }) {
    let { found, dismissed, active } = value;
    if (docChanged) {
      found = surviving(found, changes);
      dismissed = surviving(dismissed, changes);
      active = active && (surviving([active], changes)[0] ?? null);
    }
    for (const effect of effects) {
      if (effect.is(setFindings)) found = effect.value.toSorted((a, b) => a.from - b.from || a.to - b.to);
      if (effect.is(setActive)) active = effect.value;
      if (effect.is(dismiss)) dismissed = [...dismissed, effect.value];
      if (effect.is(restore)) dismissed = dismissed.filter((finding) => keyOf(finding) !== keyOf(effect.value));
    }
    if (found === value.found && dismissed === value.dismissed && active === value.active) return value;
    return { found, dismissed, active };
  },
});

export const allFindings = (state) => state.field(field).found;
export const findingsChanged = ({ state, startState }) => state.field(field) !== startState.field(field);

export function openFindings(state) {
  const { found, dismissed, active } = state.field(field);
  const hidden = new Set(dismissed.map(keyOf));
  const activeKey = active && keyOf(active);
  return found
    .filter((finding) => !hidden.has(keyOf(finding)))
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

function decorate({ from, to, kind, active }) {
  const classes = `gp-${kind}${active ? " gp-active" : ""}`;
  if (from < to) return Decoration.mark({ class: `gp-mark ${classes}` }).range(from, to);
  return Decoration.widget({ widget: new Caret(`gp-caret ${classes}`), side: 1 }).range(from);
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
    view.dispatch({ effects: setActive.of((mark && openFindings(view.state).find(hit)) ?? null) });
  },
});

export const findings = [
  field,
  undoable,
  openOnClick,
  EditorView.decorations.compute([field], (state) => Decoration.set(openFindings(state).map(decorate), true)),
];

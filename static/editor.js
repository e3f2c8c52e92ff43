// The editor that the learner writes in and the teacher marks in.

import { EditorState, EditorView, history, historyKeymap, keymap, standardKeymap } from "./codemirror.js";
import { findings, openFindings, setActive } from "./findings.js";

export function showFinding(view, finding) {
  const scroll = finding ? [EditorView.scrollIntoView(finding.from, { y: "nearest" })] : [];
  view.dispatch({ effects: [setActive.of(finding ?? null), ...scroll] });
}

// F8 goes from the cursor to the next card, as in code editors.
export function createEditor({ parent, cards, doc = "", label, onUpdate, extensions = [] }) {
  function toCard(view) {
    const open = openFindings(view.state);
    showFinding(view, open.find((finding) => finding.to >= view.state.selection.main.head) ?? open[0]);
    cards().querySelector(".gp-active .gp-open")?.focus();
    return true;
  }
  return new EditorView({
    parent,
    state: EditorState.create({
      doc,
      extensions: [
        findings,
        history(),
        keymap.of([{ key: "F8", run: toCard }, ...standardKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        // The browser's own checker may send text to its maker.
        EditorView.contentAttributes.of(() => ({
          "aria-label": label(),
          tabindex: "0",
          spellcheck: "false",
          "data-gramm": "false",
        })),
        EditorView.updateListener.of(onUpdate),
        extensions,
      ],
    }),
  });
}

// The learner's text and what they have done to it, kept across a reload and gone with the tab.

import { Transaction, isolateHistory } from "../codemirror.js";
import { dismiss, dismissedFindings } from "../findings.js";

const TEXT = "greenpen-draft";
const WORK = "greenpen-work";
const MOST_EARLIER = 300;
export const ownUndoStep = isolateHistory.of("full");

export class Draft {
  version = 0;
  text = sessionStorage.getItem(TEXT) ?? "";
  // The text before the first correction, and each sentence before it was mended.
  work = { before: null, earlier: [], dismissed: [], ...JSON.parse(sessionStorage.getItem(WORK) ?? "{}") };

  restore(view) {
    const effects = this.work.dismissed
      .filter((finding) => finding.to <= view.state.doc.length)
      .map((finding) => dismiss.of(finding));
    view.dispatch({ effects, annotations: Transaction.addToHistory.of(false) });
  }

  // Called with the state before the change.
  mending(state, findings) {
    const sentences = findings
      .filter((finding) => finding.kind === "error")
      .map(({ sentence }) => state.sliceDoc(sentence.from, sentence.to));
    this.work.before ??= state.doc.toString();
    this.work.earlier = [...new Set([...this.work.earlier, ...sentences])].slice(-MOST_EARLIER);
  }

  startAfresh() {
    Object.assign(this.work, { before: null, earlier: [] });
  }

  keep(state) {
    this.work.dismissed = dismissedFindings(state).map(({ from, to, replacement, kind }) => ({
      from,
      to,
      replacement,
      kind,
    }));
    sessionStorage.setItem(TEXT, state.doc.toString());
    sessionStorage.setItem(WORK, JSON.stringify(this.work));
  }
}

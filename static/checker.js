// Asks the server about the text after a pause in typing. An answer about an older text is never shown.

import { allFindings, setFindings } from "./findings.js";

const PAUSE_MS = 450;
const UNREACHABLE = "Greenpen did not answer. Make sure that it is still running, then try again.";

export class Checker {
  settings = { language: "", style: "minimal" };
  #run = 0;
  #timer;

  constructor(view, ask, longestText, onStatus) {
    Object.assign(this, { view, ask, longestText, onStatus });
  }

  schedule(delay = PAUSE_MS) {
    const run = ++this.#run;
    clearTimeout(this.#timer);
    this.onStatus({ progress: 0 });
    this.#timer = setTimeout(() => this.#check(run), delay);
  }

  async #check(run) {
    // Enough of an overlong text for the server to refuse it in its own words.
    const text = this.view.state.doc.sliceString(0, 2 * this.longestText + 2).toWellFormed();
    const found = [];
    for (let stage = 0, progress = 0; progress < 1; stage++) {
      const answer = (await this.ask({ text, stage, ...this.settings }).catch(() => null)) ?? { error: UNREACHABLE };
      if (run !== this.#run) return;
      if (answer.error) {
        this.view.dispatch({ effects: setFindings.of([]) });
        return this.onStatus(answer);
      }
      progress = answer.progress;
      found.push(...answer.findings);
      const reached = Math.max(progress * text.length, ...answer.findings.map((finding) => finding.to + 1));
      const later = progress < 1 ? allFindings(this.view.state).filter((finding) => finding.from >= reached) : [];
      this.view.dispatch({ effects: setFindings.of([...found, ...later]) });
      this.onStatus(answer);
    }
  }
}

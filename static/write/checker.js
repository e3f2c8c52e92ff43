// Asks the server about the text after a pause in typing. An answer about an older text is never shown.

import { allFindings, setFindings } from "../findings.js";
import { stream, unreachable } from "../server.js";

const PAUSE_MS = 450;
const REDRAW_MS = 120;

export class Checker {
  status = { progress: 1, notices: [] };
  #running = new AbortController();
  #timer;

  constructor(view, settings, longestText, onStatus) {
    Object.assign(this, { view, settings, longestText, onStatus });
  }

  // Enough of an overlong text for the server to refuse it in its own words.
  get request() {
    return { ...this.settings.forServer, text: this.view.state.doc.sliceString(0, 2 * this.longestText + 2) };
  }

  // For what is asked about a text that has been checked, so that its language is not guessed again.
  get checkedRequest() {
    return { ...this.request, language: this.settings.language || this.status.language || "" };
  }

  schedule(delay = PAUSE_MS) {
    this.#running.abort();
    clearTimeout(this.#timer);
    const { signal } = (this.#running = new AbortController());
    this.#report({ progress: 0, error: null });
    this.#timer = setTimeout(() => this.#check(signal).catch((error) => signal.aborted || this.#fail(error)), delay);
  }

  async #check(signal) {
    const { request } = this;
    const found = [];
    const status = { notices: [] };
    let [upTo, done, pending] = [0, false, null];
    const draw = () => {
      clearTimeout(pending);
      pending = null;
      if (signal.aborted) return;
      const later = done ? [] : allFindings(this.view.state).filter((finding) => finding.from > upTo);
      this.view.dispatch({ effects: setFindings.of([...found, ...later]) });
      this.#report({ ...status, progress: done ? 1 : Math.min(upTo / request.text.length || 0, 0.99) });
    };
    try {
      for await (const lines of stream("editor/check", request, signal)) {
        for (const { found: own = [], upTo: reached = upTo, done: last = false, error, ...about } of lines) {
          if (error) throw new Error(error);
          [upTo, done] = [reached, last];
          found.push(...own.filter((finding) => finding.kind !== "notice"));
          status.notices.push(...own.filter((finding) => finding.kind === "notice").map((notice) => notice.note));
          Object.assign(status, about);
        }
        pending ??= setTimeout(draw, REDRAW_MS);
      }
    } finally {
      clearTimeout(pending);
    }
    if (!done) throw unreachable();
    draw();
  }

  #fail(error) {
    this.view.dispatch({ effects: setFindings.of([]) });
    this.#report({ error: error.message, notices: [] });
  }

  #report(changes) {
    this.status = { ...this.status, ...changes };
    this.onStatus(this.status);
  }
}

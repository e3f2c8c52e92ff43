// The text before and after: what the learner has changed and, where answers are shown, what is still suggested.

import { element } from "../dom.js";
import { t } from "../messages.js";
import { ask } from "../server.js";

export function changesView(root, { view, checker, draft }, acceptable) {
  let shownFor;

  async function render() {
    const suggested = view.state.changes(
      acceptable().map(({ from, to, replacement }) => ({ from, to, insert: replacement })),
    );
    const versions = {
      before: draft.work.before ?? view.state.doc.toString(),
      after: suggested.apply(view.state.doc).toString(),
    };
    const key = JSON.stringify([versions, t("Changes")]);
    if (key === shownFor || (checker.status.progress < 1 && !checker.status.error)) return;
    shownFor = key;
    const parts = await ask("editor/diff", versions).catch((error) => error);
    if (key !== shownFor) return;
    if (parts instanceof Error) return root.replaceChildren(element("p", "gp-failed", parts.message));
    const shown = parts.map(([kind, text]) =>
      kind === "equal" ? text : element(kind === "insert" ? "ins" : "del", "", text),
    );
    const about = suggested.empty
      ? t("Your first version, beside your text now.")
      : t("Your first version, beside your text with all suggestions.");
    root.replaceChildren(
      element("p", "gp-quiet", about),
      element("div", { className: "gp-preview gp-diff", lang: view.contentDOM.lang }, ...shown),
    );
  }

  return { render };
}

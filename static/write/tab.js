// Puts the learner's editor, its controls and its four views together.

import { placeholder, undo, undoDepth } from "../codemirror.js";
import { button, copy, element, partsOf, reporting, switcher } from "../dom.js";
import { createEditor } from "../editor.js";
import { allFindings, dismissedFindings, findingsChanged, isTyping, setFilter, setFindings } from "../findings.js";
import { languageName, t } from "../messages.js";
import { upload } from "../server.js";
import { changesView } from "./changes.js";
import { Checker } from "./checker.js";
import { startControls } from "./controls.js";
import { correctionsView } from "./corrections.js";
import { Draft, ownUndoStep } from "./draft.js";
import { summaryView } from "./summary.js";
import { vocabularyView } from "./vocabulary.js";

export function startWriting(root, setup, settings) {
  const part = partsOf(root);
  const draft = new Draft();
  const invitation = element("span");
  let current = "corrections";

  const view = createEditor({
    parent: part("editor"),
    cards: () => part("cards"),
    doc: draft.text,
    label: () => t("Your text"),
    onUpdate,
    extensions: placeholder(() => invitation),
  });
  const checker = new Checker(view, settings, setup.longestText, render);
  const { fill, addWord } = startControls(root, setup, settings, { recheck, refilter });
  const shared = { view, settings, checker, draft, topics: setup.topics, addWord, refilter };
  const corrections = correctionsView(part("corrections"), shared);
  const views = {
    corrections,
    vocabulary: vocabularyView(part("vocabulary"), shared),
    summary: summaryView(part("summary"), shared),
    changes: changesView(part("changes"), shared, corrections.acceptable),
  };

  function recheck() {
    view.dispatch({ effects: setFindings.of([]) });
    checker.schedule(0);
  }

  function refilter() {
    const filter = views[current].filter ?? corrections.filter;
    view.dispatch({ effects: setFilter.of((finding) => filter(finding)) });
  }

  function onUpdate(update) {
    const { startState, state, changes, transactions } = update;
    if (update.docChanged) {
      const mended = allFindings(startState).filter(
        ({ from, to, kind }) => kind === "error" && changes.touchesRange(from, to),
      );
      if (
        changes.touchesRange(1, Math.max(startState.doc.length - 1, 1)) === "cover" &&
        !transactions.some((each) => each.isUserEvent("undo"))
      )
        draft.startAfresh();
      else if (mended.length && transactions.some(isTyping)) draft.mending(startState, mended);
      draft.version++;
      part("copy").textContent = t("Copy text");
      for (const own of Object.values(views)) own.textChanged?.();
      const typed = transactions.some((each) => each.isUserEvent("input.type") || each.isUserEvent("delete"));
      checker.schedule(typed || update.view.composing ? undefined : 0);
    } else if (findingsChanged(update)) {
      render();
    }
    const dismissed = dismissedFindings(state) !== dismissedFindings(startState);
    if ((update.docChanged || dismissed) && state.doc.length <= 2 * setup.longestText) draft.keep(state);
  }

  function render() {
    const { language } = checker.status;
    const words = view.state.doc.toString().match(/\S+/g)?.length ?? 0;
    if (language) view.contentDOM.lang = language;
    views[current].render();
    part("count").textContent = [t("Words: {count}", { count: words }), words && language && languageName(language)]
      .filter(Boolean)
      .join(" · ");
    part("undo").disabled = !undoDepth(view.state);
    part("copy").disabled = !words;
  }

  function replaceText(insert) {
    const own = view.state.doc.length && !Object.values(setup.examples).includes(view.state.doc.toString());
    if (own && !confirm(t("Replace your text? Undo brings it back."))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: ownUndoStep });
  }

  function label() {
    part("copy").textContent = t("Copy text");
    invitation.textContent = t("Paste or type your text here.");
    const example = ([code, text]) =>
      button("", () => replaceText(text), t("Example: {language}", { language: languageName(code) }));
    part("examples").replaceChildren(...Object.entries(setup.examples).map(example));
  }

  part("undo").onclick = () => undo(view);
  part("open-file").onclick = () => part("file").click();
  part("file").onchange = reporting(part("file-failure"), async () => {
    const [file] = part("file").files;
    part("file").value = "";
    if (file.size > setup.largestFile)
      throw new Error(t("This file is over the limit of {size} MB.", { size: setup.largestFile / 1e6 }));
    replaceText((await upload("editor/open", file)).text);
  });
  part("copy").onclick = async () => {
    if (await copy(view.state.doc.toString(), part("copy"))) return;
    view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
    view.focus();
  };
  label();
  draft.restore(view);
  switcher(part("views"), part, (name) => {
    current = name;
    refilter();
  })(current);
  if (view.state.doc.length) checker.schedule(0);

  function translated() {
    fill();
    label();
    recheck();
  }
  return { recheck, translated };
}

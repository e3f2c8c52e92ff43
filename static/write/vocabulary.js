// Shades the words above the reader's level, and offers simpler ones for any word or phrase.

import { button, element, fillSelect, partsOf, reporting } from "../dom.js";
import { openFindings } from "../findings.js";
import { t } from "../messages.js";
import { ask, download } from "../server.js";
import { ownUndoStep } from "./draft.js";
import { LEVELS } from "./settings.js";

const MOST_LISTED = 200;

function chosenRange(state, language) {
  const { from, to, empty } = state.selection.main;
  if (!empty) {
    const selected = state.sliceDoc(from, to);
    return { from: to - selected.trimStart().length, to: from + selected.trimEnd().length };
  }
  const line = state.doc.lineAt(from);
  const segments = new Intl.Segmenter(language || undefined, { granularity: "word" }).segment(line.text);
  const word = [from, from - 1].map((at) => segments.containing(at - line.from)).find((found) => found?.isWordLike);
  if (!word) return null;
  // After "l'" a word of its own begins.
  const elided = ["ca", "fr", "it"].includes(language)
    ? (word.segment.match(/^\p{L}{1,5}['’](?=\p{L})/u)?.[0].length ?? 0)
    : 0;
  return { from: line.from + word.index + elided, to: line.from + word.index + word.segment.length };
}

export function vocabularyView(root, { view, settings, checker, draft, refilter }) {
  const part = partsOf(root);
  const filter = (finding) => finding.kind === "hard" && finding.level > settings.level;
  let asked = 0;

  function replace({ from, to, replacement }) {
    draft.mending(view.state, []);
    view.dispatch({
      changes: { from, to, insert: replacement },
      selection: { anchor: from + replacement.length },
      annotations: ownUndoStep,
    });
    view.focus();
  }

  async function lookUp(place) {
    if (!place || place.from >= place.to) return;
    const [turn, word] = [
      ++asked,
      element("strong", { lang: view.contentDOM.lang }, view.state.sliceDoc(place.from, place.to).slice(0, 200)),
    ];
    part("lookup").replaceChildren(element("p", "", word), element("p", "gp-quiet", t("Looking for simpler words…")));
    const found = await ask("editor/word", {
      ...checker.checkedRequest,
      place: { from: place.from, to: place.to },
    }).catch((error) => ({ error }));
    if (turn !== asked) return;
    if (found.error) return part("lookup").replaceChildren(element("p", "gp-failed", found.error.message));
    const score = t("Difficulty {score} of 100. Estimated level: {level}.", {
      score: Math.round(100 * found.complexity),
      level: found.level,
    });
    const offers = found.substitutes.map((own) => button("gp-substitute", () => replace(own), own.text));
    part("lookup").replaceChildren(
      element("p", "", word),
      element("p", "gp-quiet", score),
      element(
        "p",
        "",
        offers.length ? t("Simpler words. Check that the meaning stays the same:") : t("Nothing simpler was found."),
      ),
      element("div", { className: "gp-chips", lang: view.contentDOM.lang }, ...offers),
      element("p", "gp-failed", found.notice),
    );
  }

  function render() {
    const hard = openFindings(view.state, filter);
    const { error, progress } = checker.status;
    const counted =
      progress < 1
        ? t("Checking…")
        : t("Words above level {level}: {count}", { level: settings.level, count: hard.length });
    part("hard-status").textContent = error ? `${t("Not checked")}. ${error}` : counted;
    const chips = hard.slice(0, MOST_LISTED).map((word) => {
      const made = button(
        "gp-word",
        () => lookUp(word),
        view.state.sliceDoc(word.from, word.to),
        element("small", "", word.level),
      );
      made.dataset.at = word.from;
      return made;
    });
    const list = part("hard-words");
    if (chips.length !== list.children.length || !chips.every((made, n) => made.isEqualNode(list.children[n])))
      list.replaceChildren(...chips);
    part("glossary").disabled = !hard.length;
  }

  function lookUpChosen() {
    const { head, empty } = view.state.selection.main;
    const shaded = empty && openFindings(view.state, filter).find(({ from, to }) => from <= head && head <= to);
    lookUp(shaded || chosenRange(view.state, checker.status.language?.split("-")[0]));
  }

  fillSelect(
    part("level"),
    LEVELS.map((level) => [level, level]),
    settings.level,
  );
  part("level").onchange = () => {
    settings.set({ level: part("level").value });
    refilter();
  };
  view.contentDOM.addEventListener("mouseup", () => root.hidden || setTimeout(lookUpChosen));
  part("look-up").onclick = lookUpChosen;
  part("glossary").onclick = reporting(part("glossary-note"), async () => {
    part("glossary-note").textContent = t("Looking for simpler words…");
    await download("editor/glossary", { ...checker.checkedRequest, level: settings.level }, "glossary.csv");
    part("glossary-note").textContent = "";
  });

  function textChanged() {
    asked++;
    part("lookup").replaceChildren();
  }
  return { filter, render, textChanged };
}

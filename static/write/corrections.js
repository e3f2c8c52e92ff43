// The learner's cards, at the three depths of feedback.

import { card, navigateCards, renderCards, surroundings } from "../cards.js";
import { button, element, partsOf } from "../dom.js";
import { dismiss, keyOf, openFindings, setActive } from "../findings.js";
import { t } from "../messages.js";
import { attemptForm } from "./attempt.js";
import { ownUndoStep } from "./draft.js";

const DEPTHS = ["underline", "name", "answer"];
const ABOUT_THE_WORD = ["spelling", "diacritics", "word_choice", "doubt"];
const asChange = ({ from, to, replacement }) => ({ from, to, insert: replacement });

function statusLine(open, outOfFocus, status) {
  if (status.error) return `${t("Not checked")}. ${status.error}`;
  if (status.progress < 1) return `${t("Checking…")} ${status.progress ? `${Math.round(100 * status.progress)}%` : ""}`;
  if (status.corrects === false) return `${t("Not checked")}. ${status.quality}`;
  const count = (kind) => open.filter((finding) => finding.kind === kind).length;
  const parts = [
    [t("Corrections"), count("error")],
    [t("Style suggestions"), count("style")],
    [t("Words to look at"), count("doubt")],
    [t("Not checked"), count("unchecked")],
    [t("Outside your focus"), outOfFocus],
  ].flatMap(([name, number]) => (number ? [`${name}: ${number}`] : []));
  return parts.join(" · ") || t("Nothing more found. Greenpen does not catch every error.");
}

export function correctionsView(root, { view, settings, checker, draft, topics, addWord }) {
  const part = partsOf(root);
  const trials = new Map();
  const isCorrection = (finding) => finding.kind !== "hard";
  const filter = (finding) =>
    isCorrection(finding) &&
    (finding.kind === "unchecked" || !settings.focus.length || settings.focus.includes(finding.topic));

  // By its words and not its place, so that a hint outlasts typing elsewhere.
  function trialOf(finding) {
    const key = JSON.stringify([surroundings(view.state.doc, finding), finding.replacement]);
    if (!trials.has(key)) trials.set(key, { hints: 0 });
    return trials.get(key);
  }

  function following(finding) {
    const open = openFindings(view.state);
    const at = open.findIndex((other) => keyOf(other) === keyOf(finding));
    return open[at + 1] ?? open[at - 1] ?? null;
  }

  function mend(finding, changes, said = "") {
    draft.mending(view.state, [finding]);
    view.dispatch({ effects: setActive.of(following(finding)) });
    view.dispatch({ changes, annotations: ownUndoStep });
    part("verdict").textContent = said;
  }

  function attempt(finding, trial) {
    const { before, original, after } = surroundings(view.state.doc, finding);
    const [doc, range] = [view.state.doc, { from: finding.from - before.length, to: finding.to + after.length }];
    const keep = () =>
      mend(
        finding,
        { ...range, insert: trial.judged },
        trial.outcome === "fixed" ? `${trial.said} “${trial.judged}”` : "",
      );
    const form = attemptForm({
      trial,
      words: before + original + after,
      language: checker.status.language,
      question: (replacement) => ({ ...checker.checkedRequest, edit: finding, attempt: { ...range, replacement } }),
      onOutcome(outcome) {
        if (!view.state.doc.eq(doc)) return;
        if (outcome === "fixed") return keep();
        part("spoken").textContent = trial.said;
        render();
      },
    });
    // A card that is kept must not hold on to an older text.
    form.dataset.version = String(draft.version);
    return [
      form,
      trial.said && element("p", "gp-said", trial.said),
      trial.outcome === "unsure" && button("gp-keep", keep, t("Keep my version")),
    ];
  }

  function build(finding) {
    if (finding.kind === "unchecked")
      return card(view, finding, { title: t("Not checked"), body: () => [element("p", "", finding.note)] });
    const trial = trialOf(finding);
    const depth = finding.kind === "doubt" ? "name" : DEPTHS[Math.min(DEPTHS.indexOf(settings.depth) + trial.hints, 2)];
    const { name, hint } = topics[finding.topic];
    const word = view.state.sliceDoc(finding.from, finding.to);
    const mayList = ABOUT_THE_WORD.includes(finding.topic) && depth !== "underline" && /^[\p{L}\p{M}'’-]+$/u.test(word);
    const tries = depth !== "answer" && finding.replacement !== null;

    function nextHint() {
      Object.assign(trial, { hints: trial.hints + 1, said: null, outcome: null });
      part("spoken").textContent = depth === "underline" ? `${t(name)}. ${t(hint)}` : finding.note;
      render();
    }
    const dismissIt = () =>
      view.dispatch({ effects: [dismiss.of(finding), setActive.of(following(finding))], annotations: ownUndoStep });
    const actions = () =>
      element(
        "div",
        "gp-actions",
        depth === "answer" && button("gp-primary", () => mend(finding, asChange(finding)), t("Accept")),
        tries && button("gp-hint", nextHint, depth === "underline" ? t("Hint") : t("Show the answer")),
        button("gp-dismiss", dismissIt, t("Dismiss")),
        mayList && button("gp-list", () => addWord(word), t("Add to my words")),
      );
    const note = { underline: t("Can you mend this?"), name: t(hint), answer: finding.note }[depth];
    return card(view, finding, {
      title: depth === "underline" ? t("Something to mend") : t(name),
      withAnswer: depth === "answer",
      body: () => [element("p", "", note), ...(tries ? attempt(finding, trial) : []), actions()],
    });
  }

  const acceptable = () =>
    settings.depth === "answer"
      ? openFindings(view.state, filter).filter((finding) => finding.replacement !== null)
      : [];

  function render() {
    const [open, { status }] = [openFindings(view.state, filter), checker];
    const outOfFocus = openFindings(view.state, isCorrection).length - open.length;
    const hasText = /\S/.test(view.state.doc.toString());
    renderCards(part("cards"), open, build);
    const line = hasText ? statusLine(open, outOfFocus, status) : t("Feedback appears here as you write.");
    if (part("status").textContent !== line) part("status").textContent = line;
    part("status").classList.toggle("gp-failed", Boolean(status.error));
    part("notices").textContent = status.notices.length
      ? `${t("The built-in engine stood in.")} ${[...new Set(status.notices)].join(" ")}`
      : "";
    part("quality").textContent = hasText && !status.error && status.corrects ? status.quality : "";
    part("retry").hidden = !status.error && !status.notices.length;
    part("accept-all").hidden = !acceptable().length;
    part("accept-all").disabled = status.progress < 1;
  }

  navigateCards(part("cards"), view);
  part("retry").onclick = () => checker.schedule(0);
  part("accept-all").onclick = () => {
    draft.mending(view.state, acceptable());
    view.dispatch({ changes: acceptable().map(asChange), annotations: ownUndoStep });
    part("cards").focus();
  };
  return { filter, render, acceptable, textChanged: () => (part("verdict").textContent = "") };
}

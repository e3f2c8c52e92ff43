// The learner's commonest kinds of error, and practice made of their own sentences.

import { button, change, element } from "../dom.js";
import { t } from "../messages.js";
import { ask } from "../server.js";
import { attemptForm } from "./attempt.js";

export function summaryView(root, { view, settings, checker, draft, topics }) {
  let shownFor;

  function sentence({ before, wrong, right, after }, withAnswer) {
    const middle = withAnswer ? change(wrong, right) : [element("mark", "", wrong || "‸ ")];
    return element("span", { className: "gp-preview", lang: view.contentDOM.lang }, before, ...middle, after);
  }

  function kind({ topic, count, examples }) {
    const asWritten = ({ wrong, unmended: [before, after] }) => sentence({ before, wrong, after }, false);
    const shown = (example) => (settings.depth === "answer" ? sentence(example, true) : asWritten(example));
    const listed = examples.map((example) => element("li", "", shown(example)));
    return element(
      "section",
      "gp-kind",
      element("h3", "", `${t(topics[topic].name)} (${count})`),
      element("ul", "", ...listed),
    );
  }

  function exercise(example) {
    const { before, wrong, right, after } = example;
    const [text, trial, said] = [before + wrong + after, {}, element("p", { className: "gp-said", role: "status" })];
    const edit = { from: before.length, to: before.length + wrong.length, replacement: right };
    const form = attemptForm({
      trial,
      words: text,
      language: view.contentDOM.lang,
      question: (replacement) => ({
        ...checker.checkedRequest,
        text,
        edit,
        attempt: { from: 0, to: text.length, replacement },
      }),
      onOutcome: () => (said.textContent = trial.said),
    });
    const actions = element(
      "div",
      "gp-actions",
      button("", () => said.replaceChildren(sentence(example, false), ` ${t(topics[example.topic].hint)}`), t("Hint")),
      button("", () => said.replaceChildren(sentence(example, true), ` ${example.explanation}`), t("Show the answer")),
    );
    return element("li", "gp-exercise", form, said, actions);
  }

  async function render() {
    const request = { ...checker.checkedRequest, earlier: draft.work.earlier, focus: settings.focus };
    const key = JSON.stringify([request, settings.depth]);
    if (checker.status.progress < 1 && !checker.status.error)
      return void (key === shownFor || root.replaceChildren(element("p", "", t("Checking…"))));
    if (key === shownFor) return;
    shownFor = key;
    const { kinds, exercises, error } = await ask("editor/summary", request).catch((failure) => ({
      error: failure.message,
    }));
    if (key !== shownFor) return;
    if (error) return root.replaceChildren(element("p", "gp-failed", error));
    if (!kinds.length)
      return root.replaceChildren(
        element(
          "p",
          "",
          checker.status.corrects === false
            ? checker.status.quality
            : t("Nothing more found. Greenpen does not catch every error."),
        ),
      );
    root.replaceChildren(
      element("h2", "", t("Your commonest kinds of error")),
      ...kinds.map(kind),
      element("h2", "", t("Practice")),
      element(
        "p",
        "gp-quiet",
        exercises.length
          ? t("Each sentence has one error. Write it correctly.")
          : t("There are no sentences yet that are sure enough to practise with."),
      ),
      element("ol", "gp-exercises", ...exercises.map(exercise)),
    );
  }

  return { render, textChanged: () => (shownFor = null) };
}

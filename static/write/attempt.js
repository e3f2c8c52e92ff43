// A box in which the learner tries to mend a spot, and is told at once how it went.

import { element } from "../dom.js";
import { t } from "../messages.js";
import { ask } from "../server.js";

export const verdict = (outcome) =>
  ({
    fixed: t("That fixes it."),
    not_yet: t("Not yet. Try again, or ask for a hint."),
    unsure: t("Greenpen is not sure about that. It may be right."),
  })[outcome];

// `trial` keeps what was typed and said, because the card around the box is built anew.
export function attemptForm({ trial, words, language, question, onOutcome }) {
  const input = element("textarea", {
    className: "gp-try",
    value: trial.typed ?? words,
    lang: language,
    ariaLabel: t("Your try"),
  });
  Object.assign(input, {
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    maxLength: 1000,
    rows: Math.ceil(words.length / 30),
  });
  input.oninput = () => (trial.typed = input.value);
  const form = element("form", "gp-attempt", input, element("button", "gp-primary", t("Check")));
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = (trial.typed = input.value);
    const { outcome, error } = await ask("editor/attempt", question(typed)).catch((failure) => ({
      error: failure.message,
    }));
    if (typed !== trial.typed) return;
    Object.assign(trial, { outcome, judged: typed, said: error ?? verdict(outcome) });
    onOutcome(outcome, typed);
  };
  return form;
}

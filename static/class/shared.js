// What the teacher sets for the whole class.

import { button, element, fillChoices, fillSelect, linesOf, partsOf } from "../dom.js";
import { languageOptions } from "../messages.js";

export function startShared(root, setup, share) {
  const part = partsOf(root);
  const topics = Object.entries(setup.topics)
    .filter(([topic]) => topic !== "doubt")
    .map(([topic, { name }]) => [topic, name]);
  const corrected = Object.keys(setup.languages).filter((code) => setup.languages[code]);
  const fields = root.querySelectorAll("[data-setting]");
  let shown;

  fillSelect(part("class-language"), [["", "That of most essays"], ...languageOptions(corrected)], "");
  fillSelect(part("explain-in"), Object.entries(setup.pageLanguages), "en");
  for (const field of fields) {
    const value = () => (field.type === "number" ? Number(field.value) || null : field.value);
    field.onchange = () => share({ settings: { [field.dataset.setting]: value() } });
  }
  part("class-words").onchange = () => share({ known_words: linesOf(part("class-words").value) });

  function removable(list, items, name, describe) {
    const row = (item) =>
      element(
        "li",
        "",
        describe(item),
        button("", () => share({ [name]: items.filter((other) => other !== item) }), "Remove"),
      );
    list.replaceChildren(...items.map(row));
  }

  // A part is drawn only when it has changed, or the marking's progress would wipe what she is typing.
  function render(state) {
    const { settings, known_words, approved_topics, rejected_edits, comments } = state;
    const before = shown ?? {};
    const changed = (name, value) => (shown[name] = JSON.stringify(value)) !== before[name];
    const tick = (holder, options, chosen, onchange) => {
      if (!holder.children.length) fillChoices(holder, options, chosen, onchange);
      for (const box of holder.querySelectorAll("input")) box.checked = chosen.includes(box.value);
    };
    shown = {};
    for (const field of fields)
      if (changed(field.dataset.setting, settings[field.dataset.setting]))
        field.value = settings[field.dataset.setting] ?? "";
    if (changed("focus", settings.focus))
      tick(part("class-focus"), topics, settings.focus, (focus) => share({ settings: { focus } }));
    if (changed("approved", approved_topics))
      tick(part("approved"), topics, approved_topics, (chosen) => share({ approved_topics: chosen }));
    if (changed("words", known_words)) part("class-words").value = known_words.join("\n");
    if (changed("rejected", rejected_edits))
      removable(part("rejected"), rejected_edits, "rejected_edits", ([old, right]) => `“${old}” → “${right}” `);
    if (changed("comments", comments)) {
      removable(part("comment-list"), comments, "comments", (comment) => `${comment} `);
      root.querySelector("#gp-comments").replaceChildren(...comments.map((comment) => new Option(comment)));
    }
  }
  return { render };
}

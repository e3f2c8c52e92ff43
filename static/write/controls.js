// The controls above the editor: language, style, depth, focus, the word list and the link for pupils.

import { copy, fillChoices, fillSelect, linesOf, partsOf, reporting } from "../dom.js";
import { languageOptions, t } from "../messages.js";
import { ask } from "../server.js";

export function startControls(root, setup, settings, { recheck, refilter }) {
  const part = partsOf(root);

  const showLink = reporting(part("link-note"), async () => {
    if (!setup.isTeacher || !part("share").open) return;
    const { link, qr } = await ask(`teacher/link?${new URLSearchParams({ presets: settings.asLink })}`);
    part("link").value = link ?? `${location.origin}/?${settings.asLink}`;
    part("link-note").textContent = link
      ? ""
      : t("This link works on this computer. For other devices, start Greenpen with --host 0.0.0.0.");
    part("qr").hidden = !qr;
    if (qr) part("qr").src = qr;
    part("copy-link").textContent = t("Copy link");
  });

  function choose(changes, then) {
    settings.set(changes);
    then();
    showLink();
  }

  function fill() {
    const languages = languageOptions(new Set([...Object.keys(setup.languages), settings.language || "en"]));
    fillSelect(part("language"), [["", t("Detect the language")], ...new Map(languages)], settings.language);
    const topics = Object.entries(setup.topics).map(([topic, { name }]) => [topic, t(name)]);
    fillChoices(part("focus"), topics, settings.focus, (focus) => choose({ focus }, refilter));
    part("depth").value = settings.depth;
    part("words").value = settings.words.join("\n");
  }

  for (const radio of part("styles").querySelectorAll("input")) {
    radio.checked = radio.value === settings.style;
    radio.onchange = () => choose({ style: radio.value }, recheck);
  }
  part("language").onchange = () => choose({ language: part("language").value }, recheck);
  part("depth").onchange = () => choose({ depth: part("depth").value }, refilter);
  part("words").onchange = () => choose({ words: linesOf(part("words").value) }, recheck);
  part("share").hidden = !setup.isTeacher;
  part("share").ontoggle = showLink;
  part("share").open = setup.servesClass;
  part("copy-link").onclick = async () => (await copy(part("link").value, part("copy-link"))) || part("link").select();
  fill();

  function addWord(word) {
    choose({ words: [...new Set([...settings.words, word])] }, recheck);
    part("words").value = settings.words.join("\n");
  }
  return { fill, addWord };
}

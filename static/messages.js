// The page's own words, in the language that the learner chose. The catalogues are the server's.

let catalogue = {};
let pageLanguage = "en";

export const t = (message, values = {}) =>
  (catalogue[message] || message).replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function languageName(tag) {
  return new Intl.DisplayNames([pageLanguage], { type: "language", languageDisplay: "standard" }).of(tag);
}

export function languageOptions(codes) {
  const tags = [...codes, "en-GB", "en-US", "de-DE", "de-CH"];
  return tags.map((tag) => [tag, languageName(tag)]).sort((a, b) => a[1].localeCompare(b[1], pageLanguage));
}

export function usePageLanguage(root, code, messages) {
  [pageLanguage, catalogue, document.documentElement.lang] = [code, messages, code];
  for (const own of root.querySelectorAll("[data-t]")) own.textContent = t((own.dataset.t ||= own.textContent));
}

// The learner's choices: from a teacher's link, else as they were last time.

const STORED = "greenpen-settings";
export const LEVELS = ["A1", "A2", "B1", "B2", "C1", "C2"];

export class Settings {
  language = "";
  style = "minimal";
  depth = "answer";
  focus = [];
  level = "B1";
  ui = "en";
  words = [];
  #checks;

  constructor({ languages, pageLanguages, topics }) {
    const oneOf = (choices) => (value) => choices.includes(value);
    this.#checks = {
      language: (tag) =>
        tag === "" || (/^[a-z]+(-[A-Z]{2})?$/.test(tag) && Object.hasOwn(languages, tag.split("-")[0])),
      style: oneOf(["minimal", "fluency"]),
      depth: oneOf(["underline", "name", "answer"]),
      focus: (names) => names.every(oneOf(Object.keys(topics))),
      level: oneOf(LEVELS),
      ui: oneOf(Object.keys(pageLanguages)),
      words: Array.isArray,
    };
    const link = Object.fromEntries(new URLSearchParams(location.search));
    const presets = { ...link, language: link.lang, focus: link.focus?.split(",").filter(Boolean), words: undefined };
    // A link presets a tab once. After a reload, what the learner has changed since holds.
    const ownTab = JSON.parse(sessionStorage.getItem(STORED) ?? "{}");
    this.#take({ ui: navigator.language.slice(0, 2) });
    this.#take(JSON.parse(localStorage.getItem(STORED) ?? "{}"));
    this.#take(ownTab);
    if (ownTab.link !== location.search) this.#take(presets);
    this.#take({ words: JSON.parse(localStorage.getItem(STORED) ?? "{}").words });
  }

  // The focus and the text's language belong to one task, and are not kept for the next.
  set(changes) {
    this.#take(changes);
    const { focus, language, ...lasting } = this;
    sessionStorage.setItem(STORED, JSON.stringify({ ...this, link: location.search }));
    const stored = JSON.parse(localStorage.getItem(STORED) ?? "{}");
    for (const name of Object.keys(changes)) if (name in lasting) stored[name] = lasting[name];
    localStorage.setItem(STORED, JSON.stringify(stored));
  }

  get forServer() {
    return { language: this.language, style: this.style, ui: this.ui, words: this.words };
  }

  get asLink() {
    return new URLSearchParams({
      lang: this.language,
      style: this.style,
      depth: this.depth,
      focus: this.focus.join(","),
    }).toString();
  }

  #take(given) {
    for (const [name, isValid] of Object.entries(this.#checks))
      if (given[name] !== undefined && isValid(given[name])) this[name] = given[name];
  }
}

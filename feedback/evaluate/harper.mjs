// Reads a JSON list of texts, and prints them with Harper's first suggestions applied.

import { json } from "node:stream/consumers";
import { Dialect, LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const linter = new LocalLinter({ binary, dialect: Dialect.British });
const corrected = [];
for (let text of await json(process.stdin)) {
  const lints = await linter.lint(text, { language: "plaintext" });
  let untouched = Infinity;
  for (const lint of lints.toSorted((a, b) => b.span().start - a.span().start)) {
    const [first] = lint.suggestions();
    if (!first || lint.span().end > untouched) continue;
    untouched = lint.span().start;
    text = await linter.applySuggestion(text, lint, first);
  }
  corrected.push(text);
}
console.log(JSON.stringify(corrected));

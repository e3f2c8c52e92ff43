"""Finds a word or phrase in its sentence."""

from typing import NamedTuple

import regex
from rapidfuzz import fuzz, process

from feedback.languages import Language
from feedback.lexicon.lookup import Lexicon
from feedback.text.sentences import LONGEST_SENTENCE
from feedback.text.tokens import is_word, tokenize, words_of

CONTEXT_CHARACTERS = 600


class Spot(NamedTuple):
    """The words from `start` to `end` are the target."""

    words: tuple[str, ...]
    start: int
    end: int

    @property
    def target(self) -> tuple[str, ...]:
        return self.words[self.start : self.end]

    def within(self, reach: int) -> "Spot":
        low = max(self.start - reach, 0)
        return Spot(self.words[low : self.end + reach], self.start - low, self.end - low)

    def holding(self, new: tuple[str, ...]) -> "Spot":
        return Spot((*self.words[: self.start], *new, *self.words[self.end :]), self.start, self.start + len(new))


def spot_at(text: str, start: int, end: int, language: Language) -> Spot:
    """A selection that cuts a word in two makes two words of it."""
    low, high = max(start - CONTEXT_CHARACTERS, 0), end + CONTEXT_CHARACTERS
    tokens = tokenize(text, language, low, high)
    parts = [
        [token.view for token in tokens if token.end <= start],
        [token.view for token in tokens if start <= token.start and token.end <= end],
        [token.view for token in tokens if end <= token.start],
    ]
    if sum(map(len, parts)) < len(tokens):
        parts = [words_of(part, language) for part in (text[low:start], text[start:end], text[end:high])]
    spot = Spot((*parts[0], *parts[1], *parts[2]), len(parts[0]), len(parts[0]) + len(parts[1]))
    return spot if len(spot.words) <= LONGEST_SENTENCE else spot.within(30)


def find_spot(context: str, target: str, lexicon: Lexicon) -> Spot:
    """The first place that has the target itself, else a form of it. A target that is not there is read alone."""
    language, target = lexicon.language, target.strip()
    literal = r"\s+".join(map(regex.escape, target.split()))
    whole = rf"(?<![\p{{L}}\p{{M}}]){literal}(?![\p{{L}}\p{{M}}])"
    for pattern in (whole, f"(?i){whole}", *([literal] if language.code == "ja" or len(target) > 3 else [])):
        if found := regex.search(pattern, context):
            return spot_at(context, *found.span(), language)
    tokens = [token for token in tokenize(context, language) if is_word(token.view)]
    forms = [token for token in tokens if lexicon.lemma(token.view) == lexicon.lemma(target)]
    similar = process.extractOne(target, [token.view for token in tokens], scorer=fuzz.ratio, score_cutoff=85)
    for token in forms or ([tokens[similar[2]]] if similar else []):
        return spot_at(context, token.start, token.end, language).holding(tuple(words_of(target, language)))
    return spot_at(target, 0, len(target), language)

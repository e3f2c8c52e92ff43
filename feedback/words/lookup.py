"""Answers a click on a word: its score, and substitutes that are ready to be put into the text."""

from dataclasses import dataclass

from feedback.chat.protocol import ChatModel
from feedback.errors import GreenpenError
from feedback.languages import Language
from feedback.text.splicing import Splice
from feedback.text.tokens import joins_next, tokenize
from feedback.words.analyst import WordAnalyst
from feedback.words.spots import CONTEXT_CHARACTERS, spot_at

LONGEST_TARGET = 200


@dataclass(frozen=True)
class Substitute:
    text: str
    change: Splice
    """It takes in the article before the word, where that has to change too."""


@dataclass(frozen=True)
class Lookup:
    complexity: float
    level: str
    substitutes: tuple[Substitute, ...]
    notice: str


def check_target(target: str) -> None:
    if not 0 < len(target.strip()) <= LONGEST_TARGET:
        raise GreenpenError(f"A target is a word or phrase of 1 to {LONGEST_TARGET} characters: choose another.")


def look_up(
    analyst: WordAnalyst,
    chat: ChatModel | None,
    text: str,
    span: tuple[int, int],
    sentence: tuple[int, int],
    language: Language,
) -> Lookup:
    (start, end), (low, high) = span, sentence
    check_target(text[start:end])
    spot = spot_at(text[low:high], start - low, end - low, language)
    verdict = analyst.judge(spot, language, chat)
    before = tokenize(text, language, max(low, start - CONTEXT_CHARACTERS), start)[-1:]
    substitutes = []
    for word, article in zip(verdict.substitutes, analyst.articles(spot, verdict.substitutes, language), strict=True):
        change = Splice(start, end, word)
        if article and before:
            gap = "" if joins_next(article, language) else text[before[0].end : start] or " "
            change = Splice(before[0].start, end, article + gap + word)
        substitutes.append(Substitute(word, change))
    level = analyst.complexity(language).level(verdict.complexity)
    return Lookup(verdict.complexity, level, tuple(substitutes), verdict.notice)

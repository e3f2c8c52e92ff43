"""Puts what was found in a sentence at its offsets in the text, and gathers that into a `Review`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from feedback.choices import LEVELS
from feedback.correct.protocol import NeedsStandIn, NotChecked
from feedback.errors import GreenpenError
from feedback.explain.catalogue import catalogue, translator
from feedback.explain.topics import ABOUT_THE_WORD
from feedback.explain.wording import explain
from feedback.findings import SentenceChecker, WordEdit
from feedback.languages import Language
from feedback.results import Edit, Flag, Review, Unchecked, Word
from feedback.text.sentences import Sentence
from feedback.text.splicing import apply_edits, splice
from feedback.words.analyst import WordAnalyst


@dataclass(frozen=True)
class Asked:
    text: str
    language: Language
    style: str = "minimal"
    flags: bool = True
    level: str | None = "B1"
    """The reader's. Words above it are listed as hard; None leaves them out."""
    explain_in: str = "en"
    known_words: frozenset[str] = frozenset()
    """A personal or class word list. These words are never respelt or doubted."""

    def __post_init__(self) -> None:
        catalogue(self.explain_in)
        if self.level not in (None, *LEVELS):
            raise GreenpenError(f"There is no level {self.level!r}: choose one of {', '.join(LEVELS)}.")
        object.__setattr__(self, "known_words", frozenset(word.strip().casefold() for word in self.known_words))


class Answered(NamedTuple):
    """Who corrected a sentence, when the engine is not the built-in one."""

    stand_in: str = ""
    """Why the built-in engine did, if it had to."""


Finding = Edit | Flag | Word | Unchecked | Answered


@dataclass(frozen=True)
class Part:
    """The findings of one sentence."""

    findings: list[Finding]
    start: int
    end: int


@dataclass(frozen=True)
class Placer:
    builtin: SentenceChecker
    chosen: SentenceChecker | None
    analyst: WordAnalyst

    def part(self, asked: Asked, sentence: Sentence) -> Part:
        # First, while the states that detection shares with it are sure to be at hand.
        words = list(self._hard_words(asked, sentence))
        try:
            findings = self._corrections(asked, sentence) if asked.language.has_correction else []
        except NotChecked as reason:
            return Part([Unchecked(*sentence.span, str(reason))], *sentence.span)
        respelt = [(item.start, item.end) for item in findings if isinstance(item, Edit) and item.type == "R:SPELL"]
        return Part([*findings, *(word for word in words if (word.start, word.end) not in respelt)], *sentence.span)

    def _hard_words(self, asked: Asked, sentence: Sentence) -> Iterator[Word]:
        if asked.level is None or not self.analyst.is_fitted:
            return
        level_of = self.analyst.complexity(asked.language).level
        for index, complexity in self.analyst.of_sentence(sentence.words, asked.language).items():
            if index in sentence.owned and (level := level_of(complexity)) > asked.level:
                yield Word(sentence.tokens[index].start, sentence.tokens[index].end, complexity, level)

    def _corrections(self, asked: Asked, sentence: Sentence) -> list[Finding]:
        tokens, owned = sentence.tokens, sentence.owned
        edits, answered = self._edits(asked, sentence)
        findings: list[Finding] = [answered] if self.chosen else []
        known = {index for index, word in enumerate(sentence.words) if word.casefold() in asked.known_words}
        edits = [edit for edit in edits if edit.topic not in ABOUT_THE_WORD or not any(map(edit.replaces, known))]
        findings += [_placed(asked, sentence, edit) for edit in edits if min(edit.start, len(tokens) - 1) in owned]
        for index, probability in self.builtin.doubts(sentence.alone(), asked.language).items() if asked.flags else ():
            if index in owned and index not in known and not any(edit.covers(index) for edit in edits):
                findings.append(Flag(tokens[index].start, tokens[index].end, probability))
        return findings

    def _edits(self, asked: Asked, sentence: Sentence) -> tuple[list[WordEdit], Answered]:
        try:
            return (self.chosen or self.builtin).edits(sentence, asked.language, asked.style), Answered()
        except NeedsStandIn as reason:
            return self.builtin.edits(sentence.alone(), asked.language, asked.style), Answered(str(reason))


def _placed(asked: Asked, sentence: Sentence, edit: WordEdit) -> Edit:
    start, end, replacement = splice(asked.text, sentence.tokens, *edit.change, asked.language)
    original = asked.text[start:end]
    explanation = explain(edit.topic, edit.reason, original, replacement, translator(asked.explain_in))
    return Edit(start, end, original, replacement, edit.type, edit.kind, edit.confidence, explanation, edit.topic)


def assemble(asked: Asked, engine: str, findings: Sequence[Finding]) -> Review:
    edits = tuple(finding for finding in findings if isinstance(finding, Edit))
    reasons = [finding.stand_in for finding in findings if isinstance(finding, Answered)]
    stood_in = [reason for reason in reasons if reason]
    unchecked = tuple(finding for finding in findings if isinstance(finding, Unchecked))
    if not asked.language.has_correction and asked.text.strip():
        reason = f"Greenpen cannot correct {asked.language.name}: it only finds hard words and simpler ones in it."
        unchecked = (Unchecked(0, len(asked.text), reason),)
    return Review(
        asked.text,
        asked.language.tag,
        asked.style,
        "builtin" if stood_in and len(stood_in) == len(reasons) else engine,
        apply_edits(asked.text, edits),
        edits=edits,
        flags=tuple(finding for finding in findings if isinstance(finding, Flag)),
        words=tuple(finding for finding in findings if isinstance(finding, Word)),
        unchecked=unchecked,
        notices=tuple(
            f"The built-in engine stood in for {stood_in.count(reason)} of {len(reasons)} sentences. {reason}"
            for reason in dict.fromkeys(stood_in)
        ),
    )


def without_overlaps(parts: Iterable[Part]) -> Iterator[Part]:
    """Two windows of one long sentence can both reach for the word between them."""
    reached = 0
    for part in parts:
        kept = []
        for finding in part.findings:
            if not isinstance(finding, Edit) or finding.start >= reached:
                kept.append(finding)
                reached = finding.end if isinstance(finding, Edit) else reached
        yield replace(part, findings=kept)

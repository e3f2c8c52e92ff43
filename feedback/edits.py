"""Aligns a sentence with its correction through ERRANT."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from feedback.encoder.heads import LONGEST_MOVE
from feedback.text.tokens import is_word

ANCHOR = 4
"""A shared stretch of this many words is beyond doubt, so ERRANT's slow search is run on each side of it alone."""


class Span(NamedTuple):
    """Words `start` to `end` of the source become words `new_start` to `new_end` of the target."""

    start: int
    end: int
    new_start: int
    new_end: int


class Annotated(NamedTuple):
    words: Sequence[str]
    lemmas: Sequence[str]
    classes: Sequence[str] | None = None
    """Universal parts of speech."""

    @classmethod
    def of(cls, words: Sequence[str], lemma: Callable[[str], str], classes: Sequence[str] | None = None) -> "Annotated":
        return cls(words, [lemma(word) for word in words], classes)


def errant_spans(source: Annotated, target: Annotated) -> list[Span]:
    """ERRANT's alignment and merging."""
    return [
        Span(
            part.start + edit.o_start,
            part.start + edit.o_end,
            part.new_start + edit.c_start,
            part.new_start + edit.c_end,
        )
        for part in _differing_parts(source.words, target.words)
        for edit in _merged_edits(_doc(source, part.start, part.end), _doc(target, part.new_start, part.new_end))
    ]


def independent_spans(spans: list[Span], source: Sequence[str], target: Sequence[str]) -> list[Span]:
    """Joins the spans that cannot be accepted one without the other.

    ERRANT tells a long move as a deletion and an insertion, and either of those shares a space with its neighbour.
    """

    def surplus(span: Span) -> tuple[set[str], set[str]]:
        old = {word.lower() for word in source[span.start : span.end] if is_word(word)}
        new = {word.lower() for word in target[span.new_start : span.new_end] if is_word(word)}
        return old - new, new - old

    def belong_together(earlier: Span, later: Span) -> bool:
        (lost, gained), (later_lost, later_gained) = surplus(earlier), surplus(later)
        growth = [(span.new_end - span.new_start) - (span.end - span.start) for span in (earlier, later)]
        moved = bool(lost & later_gained or gained & later_lost) and any(growth)
        bare = any(span.start == span.end or span.new_start == span.new_end for span in (earlier, later))
        return (moved and later.start - earlier.end <= LONGEST_MOVE) or (bare and earlier.end == later.start)

    joined: list[Span] = []
    for span in spans:
        first = next((number for number, earlier in enumerate(joined) if belong_together(earlier, span)), None)
        if first is None:
            joined.append(span)
        else:
            joined[first:] = [Span(joined[first].start, span.end, joined[first].new_start, span.new_end)]
    return joined


def _differing_parts(source: Sequence[str], target: Sequence[str]) -> Iterator[Span]:
    """Each with a word of context, which ERRANT needs to see that a word was moved or a capital shifted."""
    if list(source) == list(target):
        return
    start = new_start = 0
    for at, new_at, size in Indel.opcodes(source, target).as_matching_blocks():
        if size >= 2 * ANCHOR or size == 0:
            kept = ANCHOR if size else 0
            if list(source[start:at]) != list(target[new_start:new_at]):
                yield Span(start, at + kept, new_start, new_at + kept)
            start, new_start = at + size - kept, new_at + size - kept


@cache
def _vocabulary() -> Any:
    from spacy.attrs import LOWER
    from spacy.vocab import Vocab

    return Vocab(lex_attr_getters={LOWER: str.lower})


def _doc(sentence: Annotated, start: int, end: int) -> Any:
    from spacy.tokens import Doc

    words, lemmas, classes = (None if column is None else list(column[start:end]) for column in sentence)
    return Doc(_vocabulary(), words=words, lemmas=lemmas, pos=classes and [name.replace("_", "X") for name in classes])


def _merged_edits(source: Any, target: Any) -> list[Any]:
    from errant.alignment import Alignment
    from errant.en.merger import get_rule_edits

    return list(get_rule_edits(Alignment(source, target)))

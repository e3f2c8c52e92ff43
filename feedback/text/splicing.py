"""Maps a change of words back onto the text as typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

from feedback.languages import Language
from feedback.text.tokens import CLOSERS, Token, is_punctuation, joins_next

_DASHES = frozenset("-–—")


class Replacement(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def replacement(self) -> str: ...


class Splice(NamedTuple):
    start: int
    end: int
    replacement: str


def apply_edits(text: str, edits: Iterable[Replacement]) -> str:
    """`edits` are in order and do not overlap."""
    parts, done = [], 0
    for edit in edits:
        parts += [text[done : edit.start], edit.replacement]
        done = edit.end
    return "".join(parts) + text[done:]


@dataclass(frozen=True)
class _Surroundings:
    """What stands around the tokens that are replaced."""

    low: int
    """The end of the token before them."""
    high: int
    """The start of the token after them."""
    wants_space_after_left: bool
    wants_space_before_right: bool


def splice(text: str, tokens: Sequence[Token], start: int, end: int, new: Sequence[str], language: Language) -> Splice:
    """Puts `new` in place of the tokens from `start` to `end`, touching the spaces around only where it must."""
    old, around = tokens[start:end], _surroundings(tokens, start, end, language)
    if not new:
        breaks = "".join(_line_breaks(text, old).values())
        return (
            Splice(old[0].start, old[-1].end, breaks) if breaks else _deletion(text, old[0].start, old[-1].end, around)
        )
    body = _spelt_out(text, old, new, language, tokens)
    low, high = around.low, around.high
    before = " " if around.wants_space_after_left and new[0] not in CLOSERS else ""
    after = " " if around.wants_space_before_right and not joins_next(new[-1], language) else ""
    if not old:
        if low == high:
            return Splice(low, low, before + body + after)
        if new[0] in CLOSERS:
            return Splice(low, low, body)
        return Splice(high, high, body + after)
    first, last = old[0].start, old[-1].end
    marks = {old[0].view, new[0]}
    if len(old) == len(new) == 1 and all(map(is_punctuation, marks)) and not (marks & _DASHES and marks & CLOSERS):
        return Splice(first, last, body)
    if new[0] in CLOSERS and _is_plain(text[low:first]):
        first = low
    if joins_next(new[-1], language) and _is_plain(text[last:high]):
        last = high
    return Splice(first, last, (before if first == low else "") + body + (after if last == high else ""))


def _surroundings(tokens: Sequence[Token], start: int, end: int, language: Language) -> _Surroundings:
    """A mark such as a quote clings to the side on which it was typed without a space."""
    low, high = tokens[0].start, tokens[-1].end
    after_left = before_right = False
    if start:
        left = tokens[start - 1]
        low = left.end
        touches = start < len(tokens) and tokens[start].start == low
        spaced_before = start == 1 or tokens[start - 2].end < left.start
        opens = is_punctuation(left.view) and left.view not in CLOSERS and spaced_before
        after_left = not (touches and (opens or joins_next(left.view, language)))
    if end < len(tokens):
        right = tokens[end]
        high = right.start
        touches = end > 0 and tokens[end - 1].end == high
        before_right = right.view not in CLOSERS and not (touches and is_punctuation(right.view))
    return _Surroundings(low, high, after_left, before_right)


def _deletion(text: str, first: int, last: int, around: _Surroundings) -> Splice:
    """Leaves one gap where the neighbours need one, and never takes a line break."""
    before, after = text[around.low : first], text[last : around.high]
    if not (around.wants_space_after_left and around.wants_space_before_right):
        return Splice(around.low if _is_plain(before) else first, around.high if _is_plain(after) else last, "")
    if not before or not after:
        return Splice(first, last, "" if before or after else " ")
    if _is_plain(after):
        return Splice(first, around.high, "")
    return Splice(around.low if _is_plain(before) else first, last, "")


def _is_plain(space: str) -> bool:
    """Whether the gap holds no line break, and so may go."""
    return len(f"a{space}a".splitlines()) == 1


def _line_breaks(text: str, tokens: Sequence[Token]) -> dict[int, str]:
    """The gaps that hold one, by the index of the token after them."""
    gaps = (text[token.end : after.start] for token, after in pairwise(tokens))
    return {number: gap for number, gap in enumerate(gaps, 1) if not _is_plain(gap)}


def _spelt_out(text: str, old: Sequence[Token], new: Sequence[str], language: Language, tokens: Sequence[Token]) -> str:
    """The new words as text. Those that only moved keep their characters, and the line breaks stay."""
    unused = list(old)
    breaks = _line_breaks(text, old)
    curly = any("’" in text[token.start : token.end] for token in tokens)
    parts: list[str] = []
    previous: Token | None = None
    for number, word in enumerate(new):
        same = next((token for token in unused if token.view == word), None)
        if number:
            usual = "" if word in CLOSERS or joins_next(new[number - 1], language) else " "
            if same and previous and old.index(same) == old.index(previous) + 1:
                typed = text[previous.end : same.start]
                usual = typed if _is_plain(typed) else " "
            due = next((place for place in breaks if place <= number), None)
            parts.append(breaks.pop(due) if usual and due else usual)
        if same:
            unused.remove(same)
        parts.append(text[same.start : same.end] if same else word.replace("'", "’") if curly else word)
        previous = same
    return "".join([*parts, *breaks.values()])

"""Maps a change of words back onto the text as typed."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from feedback.languages import Language
from feedback.text.tokens import CLOSERS, Token, is_punctuation, joins_next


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


def splice(text: str, tokens: Sequence[Token], start: int, end: int, new: Sequence[str], language: Language) -> Splice:
    """Puts `new` in place of the tokens from `start` to `end`, touching the spaces around only where it must."""
    old = tokens[start:end]
    left = tokens[start - 1] if start else None
    right = tokens[end] if end < len(tokens) else None
    low = left.end if left else tokens[0].start
    high = right.start if right else tokens[-1].end
    # Where no space was typed beside a mark such as a quote, the mark clings to its neighbour.
    left_clings = left is None or (
        low == (old[0].start if old else high)
        and left.view not in CLOSERS
        and (is_punctuation(left.view) or joins_next(left.view, language))
    )
    right_clings = right is None or (high == (old[-1].end if old else low) and is_punctuation(right.view))
    if not new:
        before, after = text[low : old[0].start], text[old[-1].end : high]
        if left_clings or right_clings or (right and right.view in CLOSERS):
            return Splice(low if _is_plain(before) else old[0].start, high if _is_plain(after) else old[-1].end, "")
        if before and after:
            return (
                Splice(old[0].start, high, "")
                if _is_plain(after)
                else Splice(low, old[-1].end, before * (not _is_plain(before)))
            )
        return Splice(old[0].start, old[-1].end, "" if before or after else " ")

    body = _spelt_out(text, old, new, language, tokens)
    space_before = not left_clings and new[0] not in CLOSERS
    space_after = not right_clings and not joins_next(new[-1], language) and not (right and right.view in CLOSERS)
    if not old:
        if low == high:
            return Splice(low, low, " " * space_before + body + " " * space_after)
        if new[0] in CLOSERS:
            return Splice(low, low, body)
        return Splice(high, high, body + " " * space_after)
    first, last = old[0].start, old[-1].end
    if len(old) == len(new) == 1 and is_punctuation(old[0].view) and is_punctuation(new[0]):
        if (old[0].view in CLOSERS) == (new[0] in CLOSERS) or new[0] not in ",.;:—–-" or old[0].view not in ",.;:—–-":
            return Splice(first, last, body)
    if not space_before and new[0] in CLOSERS and _is_plain(text[low:first]):
        first = low
    if joins_next(new[-1], language) and _is_plain(text[last:high]):
        last = high
    return Splice(first, last, " " * (space_before and first == low) + body + " " * (space_after and last == high))


def _is_plain(space: str) -> bool:
    """Whether the gap holds no line break, and so may go."""
    return len(f"a{space}a".splitlines()) == 1


def _spelt_out(text: str, old: Sequence[Token], new: Sequence[str], language: Language, tokens: Sequence[Token]) -> str:
    """The new words as text. Those that only moved keep their characters, and the line breaks stay."""
    unused = list(old)
    gaps = [text[token.end : after.start] for token, after in pairwise(old)]
    breaks = {number: gap for number, gap in enumerate(gaps, 1) if not _is_plain(gap)}
    curly = any("’" in text[token.start : token.end] for token in tokens)
    parts: list[str] = []
    previous: Token | None = None
    for number, word in enumerate(new):
        same = next((token for token in unused if token.view == word), None)
        if number:
            usual = "" if word in CLOSERS or joins_next(new[number - 1], language) else " "
            if same and previous and old.index(same) == old.index(previous) + 1:
                usual = gaps[old.index(previous)] if _is_plain(gaps[old.index(previous)]) else " "
            due = next((place for place in breaks if place <= number), None)
            parts.append(breaks.pop(due) if usual and due else usual)
        if same:
            unused.remove(same)
        parts.append(text[same.start : same.end] if same else word.replace("'", "’") if curly else word)
        previous = same
    return "".join([*parts, *breaks.values()])

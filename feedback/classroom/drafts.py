"""Compares second drafts with the first: which errors are fixed, which are still there, and which are new."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import regex
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from feedback.classroom.decisions import corrections
from feedback.classroom.work import ClassWork, Draft, Essay, Mark

LEAST_LIKENESS, SAME_NAME = 60, 30
"""Two essays on one theme are about 50 alike."""
_TOKEN = regex.compile(r"\w+|\S")


@dataclass(frozen=True)
class Progress:
    fixed: list[Mark]
    """Marks of the first draft whose words were changed or cut, with no mark left there."""
    still_there: list[Mark]
    """Marks of the first draft."""
    new: list[Mark]
    """Marks of the second."""


def follow_on(first: ClassWork) -> ClassWork:
    """An empty class with the settings, word list, comments and class-wide decisions of the first."""
    return first.model_copy(update={"essays": [], "exported": {}}).model_copy(deep=True)


def pair_drafts(first: ClassWork, essays: Sequence[Essay]) -> None:
    """By text as well as by name, since files get renamed and several are called the same."""
    pairs = product([old for old in first.essays if old.is_marked], [new for new in essays if new.text])
    scored = [
        (
            fuzz.ratio(old.text[:4000], new.text[:4000]) + SAME_NAME * (old.name.casefold() == new.name.casefold()),
            old,
            new,
        )
        for old, new in pairs
    ]
    used = {old.id for old in first.essays for new in essays if new.earlier and new.earlier.text == old.text}
    for likeness, old, new in sorted(scored, key=lambda item: -item[0]):
        if likeness >= LEAST_LIKENESS and new.earlier is None and old.id not in used:
            new.earlier = Draft(text=old.text, marks=[mark.model_copy() for mark in _errors(first, old)])
            used.add(old.id)


def progress(work: ClassWork, essay: Essay) -> Progress | None:
    if essay.earlier is None or not essay.is_marked:
        return None
    old, new = (list(_TOKEN.finditer(text)) for text in (essay.earlier.text, essay.text))
    same = {
        start + step: new_start + step
        for start, new_start, size in Indel.opcodes(
            [token[0] for token in old], [token[0] for token in new]
        ).as_matching_blocks()
        for step in range(size)
    }
    current, fixed, still_there, matched = _errors(work, essay), list[Mark](), list[Mark](), list[Mark]()
    for mark in essay.earlier.marks:
        before = sum(token.end() <= mark.start for token in old) - 1
        after = max(sum(token.start() < mark.end for token in old), before + 1)
        left = next((same[index] for index in range(before, -1, -1) if index in same), -1)
        right = next((same[index] for index in range(after, len(old)) if index in same), len(new))
        low, high = new[left].end() if left >= 0 else 0, new[right].start() if right < len(new) else len(essay.text)
        inside = range(before + 1, after)
        untouched = all(index in same for index in inside) and (bool(inside) or right == left + 1)
        here = [other for other in current if low <= other.start and other.end <= high + 1 and other.start <= high]
        # In a passage that was rewritten, only an error of the same kind is the same error.
        again = [other for other in here if other.topic == mark.topic or right - left <= len(inside) + 2]
        (still_there if untouched or again else fixed).append(mark)
        matched += again
    return Progress(fixed, still_there, [mark for mark in current if mark not in matched])


def _errors(work: ClassWork, essay: Essay) -> list[Mark]:
    return [mark for mark in corrections(work, essay) if mark.topic != "style"]

"""Finds the changes that turn a sentence into its correction: the model's training labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Indel

from feedback.correct.builtin.changes import Change, Op
from feedback.encoder.heads import LONGEST_MOVE
from feedback.encoder.pieces import gap_site, word_site
from feedback.text.tokens import is_punctuation, is_word, starts_sentence

Step = tuple[list[int], list[int]]
"""Indexes of source words, and of the target words that they become."""

CLOSE = 0.55
"""The similarity from which two spellings count as one word."""
TANGLE = 3
"""This many loose changes side by side are a rewrite, which single changes would only half make."""


@dataclass
class Alignment:
    changes: list[Change] = field(default_factory=list)
    counterpart: dict[int, int] = field(default_factory=dict)
    """Source index -> target index, for the words that are kept or respelt."""
    tangled: set[int] = field(default_factory=set)
    """Sites whose change makes sense only together with several others."""


def similarity(word: str, other: str) -> float:
    return Indel.normalized_similarity(word.lower(), other.lower())


def is_loose(words: Sequence[str], change: Change) -> bool:
    """Whether a change adds, drops or exchanges a word, rather than mending spelling, form or punctuation."""
    old = "" if change.op is Op.INSERT else words[change.position]
    if change.op in (Op.JOIN, Op.MOVE) or " " in change.text or is_punctuation(change.text or old):
        return False
    return similarity(old, change.text) < 0.5


def align(source: Sequence[str], target: Sequence[str]) -> Alignment:
    steps = list(_steps(source, target, list(range(len(source))), list(range(len(target)))))
    moves = _moves(source, target, steps)
    if moves:
        kept = [index for index in range(len(source)) if index not in moves]
        steps = list(_steps(source, target, kept, [n for n in range(len(target)) if n not in moves.values()]))
    alignment = Alignment()
    position = 0
    run: list[Change] = []
    gap_after = {-1: 0}
    for old, new in [*steps, ([], [])]:
        change = _change(source, target, old, new, position)
        position = old[-1] + 1 if old else position
        gap_after.update(dict.fromkeys(new, position))
        if len(old) == len(new) == 1 and (change is None or not is_loose(source, change)):
            alignment.counterpart[old[0]] = new[0]
        if change:
            alignment.changes.append(change)
            run += [change] if is_loose(source, change) else []
        else:
            alignment.tangled.update(loose.site for loose in run if len(run) >= TANGLE)
            run = []
    for index, landing in moves.items():
        destination = gap_after[max(n for n in gap_after if n < landing)]
        alignment.counterpart[index] = landing
        together = moves.get(index - 1) == landing - 1 or moves.get(index + 1) == landing + 1
        changed = {change.site for change in alignment.changes}
        # A swap is always told as the first word moving right.
        if destination == index - 1 and not together and word_site(destination) not in changed:
            index, destination = destination, index + 1
        if together or abs(destination - index) > LONGEST_MOVE or destination in (index, index + 1):
            alignment.tangled.add(word_site(index))
        alignment.changes.append(Change(word_site(index), Op.MOVE, destination=destination))
    return alignment


def _change(source: Sequence[str], target: Sequence[str], old: list[int], new: list[int], at: int) -> Change | None:
    text = " ".join(target[index] for index in new)
    if not old:
        return Change(gap_site(at), Op.INSERT, text) if new else None
    word, site = source[old[0]], word_site(old[0])
    if len(old) == 2:
        return Change(site, Op.JOIN, text)
    if not new:
        return Change(site, Op.DELETE)
    if word.lower() == text.lower():
        # A capital that only follows a shifted sentence start is no change of its own.
        started, starts = starts_sentence(source, old[0]), starts_sentence(target, new[0])
        if word == text or (started != starts and text[0].isupper() == starts and (new[0] or source[0].istitle())):
            return None
    return Change(site, Op.REPLACE, text)


def _moves(source: Sequence[str], target: Sequence[str], steps: list[Step]) -> dict[int, int]:
    """Pairs words that vanish in one place with words that turn up in another."""
    gone: list[tuple[int, int]] = []
    come: list[tuple[int, int]] = []
    for number, (old, new) in enumerate(steps):
        if old and new and (len(old) != len(new) or similarity(source[old[0]], target[new[0]]) >= 0.7):
            continue
        gone += [(number, index) for index in old if is_word(source[index])]
        come += [(number, index) for index in new]
    options = []
    for step, index in gone:
        for other_step, landing in come:
            alike, distance = similarity(source[index], target[landing]), abs(step - other_step)
            if 0 < distance <= LONGEST_MOVE and (alike == 1 or (alike >= 0.75 and len(source[index]) >= 4)):
                crossed = steps[min(step, other_step) + 1 : max(step, other_step)]
                if distance <= 4 or not any(source[n] in ",.;:?!" for old, _ in crossed for n in old):
                    options.append((-alike, distance, index, landing))
    moves: dict[int, int] = {}
    for *_, index, landing in sorted(options):
        if index not in moves and landing not in moves.values():
            moves[index] = landing
    return moves


def _steps(source: Sequence[str], target: Sequence[str], old: list[int], new: list[int]) -> Iterator[Step]:
    """Long equal stretches are taken as they are; the search runs only between them."""
    lowered = [source[index].lower() for index in old], [target[index].lower() for index in new]
    old_done = new_done = 0
    for start, other_start, size in Indel.opcodes(*lowered).as_matching_blocks():
        if size != 1:
            yield from _cheapest(source, target, old[old_done:start], new[new_done:other_start])
            yield from (([old[start + n]], [new[other_start + n]]) for n in range(size))
            old_done, new_done = start + size, other_start + size


def _cheapest(source: Sequence[str], target: Sequence[str], old: list[int], new: list[int]) -> list[Step]:
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0, 0, 0)}
    before, after = [source[index].lower() for index in old], [target[index].lower() for index in new]
    for i in range(len(old) + 1):
        for j in range(not i, len(new) + 1):
            best[i, j] = min(
                (best[i - took, j - gave][0] + _cost(before[i - took : i], after[j - gave : j]), took, gave)
                for took, gave in ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2))
                if took <= i and gave <= j
            )
    steps, i, j = [], len(old), len(new)
    while i or j:
        _, took, gave = best[i, j]
        steps.append((old[i - took : i], new[j - gave : j]))
        i, j = i - took, j - gave
    return steps[::-1]


def _cost(old: list[str], new: list[str]) -> float:
    impossible = 9.0
    if not old or not new:
        return 1
    if old == new:
        return 0
    alike = Indel.normalized_similarity
    if len(old) == len(new):
        return 1.6 - 1.2 * alike(old[0], new[0]) if old[0][0].isalnum() == new[0][0].isalnum() else impossible
    (whole,), parts = sorted((old, new), key=len)
    joined = alike("".join(parts), whole.replace("-", ""))
    if joined < CLOSE or joined <= max(alike(part, whole) for part in parts) or not all(map(is_word, parts)):
        return impossible
    return impossible if whole in parts else 2.2 - 1.5 * joined

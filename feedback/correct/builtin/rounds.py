"""Corrects a sentence round by round, and gathers the evidence for each step."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from feedback.correct.builtin.changes import Change, Op
from feedback.correct.builtin.draft import Draft, Identity, Step
from feedback.correct.builtin.model import LanguageModel, Reading, Verdict
from feedback.correct.builtin.sites import spaced_out
from feedback.correct.guard import Guard
from feedback.encoder.pieces import gap_site, is_gap, word_site
from feedback.text.tokens import is_word

MOST_ROUNDS = 6
LEAST_DOUBT = -1.6
"""The logit from which a site is examined."""
LEAST_PROBABILITY = 0.25
"""Steps from here up are tried; whether they are shown is decided when the corrected sentence has been read."""
EVIDENCE = (
    *(
        "probability",
        "keep_probability",
        "rival_probability",
        "doubt",
        "first_doubt",
        "doubt_after",
        "doubt_beside",
        "sentence_doubt",
    ),
    *("weakest_neighbour", "has_neighbour", "unknown_word", "unknown_result", "punctuation"),
    *("delete", "insert", "move", "join"),
)


@dataclass(frozen=True)
class Proposal:
    step: Step
    evidence: tuple[float, ...]
    """The values that `EVIDENCE` names."""


def propose(model: LanguageModel, guard: Guard, words: Sequence[str], style: str) -> list[Proposal]:
    draft = Draft.of(words)
    first = reading = model.read(draft.words, style)
    drafts = {draft.words}
    examined: dict[tuple[Identity, bool], tuple[float, tuple[str, ...]]] = {}
    taken: list[tuple[Step, Verdict, float]] = []
    for round_number in range(MOST_ROUNDS):
        doubts = _doubts(model, guard, reading)
        due = {}
        for site, doubt in doubts.items():
            key, around = (
                (draft.identities[site // 2], is_gap(site)),
                draft.words[max(site // 2 - 2, 0) : site // 2 + 3],
            )
            earlier_doubt, earlier_around = examined.get(key, (-math.inf, ()))
            if around != earlier_around or doubt > earlier_doubt + 1:
                due[site] = key, (doubt, around)
        sites = spaced_out(sorted(due, key=doubts.__getitem__, reverse=True))
        if not sites:
            break
        examined.update(due[site] for site in sites)
        verdicts = [v for v in model.judge(reading, sites) if v.probability >= LEAST_PROBABILITY]
        verdicts = _compatible([verdict for verdict in verdicts if _is_allowed(guard, reading, verdict.change)])
        steps = [draft.step(verdict.change, round_number) for verdict in verdicts]
        changed = draft.after(steps, model.lexicon.in_usual_case)
        if changed.words and changed.words not in drafts:
            taken += [(step, v, reading.doubts[v.change.site]) for step, v in zip(steps, verdicts, strict=True)]
            draft, reading = changed, model.read(changed.words, style)
            drafts.add(draft.words)
    return [Proposal(item[0], _evidence(model, *item, taken, first, draft, reading)) for item in taken]


def replay(words: Sequence[str], steps: Sequence[Step], usual_case: Callable[[str], str]) -> Draft:
    draft = Draft.of(words)
    for _, together in groupby(steps, key=lambda step: step.round):
        draft = draft.after(list(together), usual_case)
    return draft


def _doubts(model: LanguageModel, guard: Guard, reading: Reading) -> dict[int, float]:
    """The sites worth a second pass. A word that no lexicon knows is always one."""
    doubts = {}
    for site, doubt in enumerate(reading.doubts):
        word = "" if is_gap(site) else reading.words[site // 2]
        entry = model.lexicon.entry(word)
        unknown = word.islower() and is_word(word) and not entry.known and not entry.compound and doubt > -3
        if (doubt > LEAST_DOUBT or unknown) and not (word and guard.is_protected(reading.words, site // 2)):
            doubts[site] = doubt
    return doubts


def _is_allowed(guard: Guard, reading: Reading, change: Change) -> bool:
    start = change.position
    if change.op is not Op.MOVE:
        return guard.allows(reading, start, start + change.words_taken, change.text.split())
    words = reading.words
    if change.destination < start:
        return guard.allows(reading, change.destination, start + 1, [words[start], *words[change.destination : start]])
    return guard.allows(reading, start, change.destination, [*words[start + 1 : change.destination], words[start]])


def _compatible(verdicts: list[Verdict]) -> list[Verdict]:
    """Two moves, or a join and its second word's neighbour, may be two cures for one fault: the likelier goes first."""
    kept: list[Verdict] = []
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.probability):
        if not any(_clash(verdict.change, other.change) or _clash(other.change, verdict.change) for other in kept):
            kept.append(verdict)
    return sorted(kept, key=lambda verdict: verdict.change.site)


def _clash(change: Change, other: Change) -> bool:
    if change.op is Op.JOIN:
        return 0 < other.site - change.site <= 2
    low, high = sorted((change.site, gap_site(change.destination)))
    return (
        change.op is Op.MOVE
        and other.op in (Op.MOVE, Op.INSERT, Op.DELETE, Op.JOIN)
        and low - 1 <= other.site <= high + 1
    )


def _evidence(
    model: LanguageModel,
    step: Step,
    verdict: Verdict,
    doubt: float,
    taken: list[tuple[Step, Verdict, float]],
    first: Reading,
    draft: Draft,
    last: Reading,
) -> tuple[float, ...]:
    doubts = last.doubts
    position = draft.position(step.anchor)
    if position is None:
        position = sum(identity[0] < step.home for identity in draft.identities[:-1])
    if step.op is Op.INSERT:
        position = max(position - 1, 0)
    site = gap_site(position) if step.op is Op.DELETE else min(word_site(position), len(doubts) - 1)
    beside = [doubts[other] for other in range(max(site - 2, 0), min(site + 3, len(doubts))) if other != site]
    neighbours = [v.probability for s, v, _ in taken if s is not step and abs(s.home - step.home) <= 4]
    entry = model.lexicon.entry
    return (
        _logit(verdict.probability),
        _logit(verdict.keep_probability),
        _logit(verdict.rival_probability),
        doubt,
        first.doubts[min(step.home, len(first.doubts) - 1)],
        max(doubts[site], -3),
        max([*beside, -3]),
        sum(doubt > 0 for doubt in doubts) / len(doubts) ** 0.5,
        min(neighbours, default=1.0),
        bool(neighbours),
        any(is_word(word) and not entry(word).known for word in step.was),
        any(is_word(word) and not entry(word).known for word in step.text.split()),
        not is_word("".join(step.was) or step.text),
        *(step.op is op for op in (Op.DELETE, Op.INSERT, Op.MOVE, Op.JOIN)),
    )


def _logit(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-3)
    return math.log(probability / (1 - probability))

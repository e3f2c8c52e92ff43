"""Corrects a sentence round by round, and gathers the evidence for each step."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from feedback.correct.builtin.changes import Change, Op
from feedback.correct.builtin.draft import Draft, Identity, Step
from feedback.correct.builtin.evidence import NO_DOUBT, Evidence, Taken, gather_evidence
from feedback.correct.builtin.model import LanguageModel, Reading, Verdict
from feedback.correct.builtin.sites import spaced_out
from feedback.correct.guard import Guard
from feedback.encoder.pieces import gap_site, is_gap
from feedback.text.tokens import is_word

MOST_ROUNDS = 6
LEAST_DOUBT = -1.6
"""The logit from which a site is examined."""
LEAST_PROBABILITY = 0.25
"""Steps from here up are tried; whether they are shown is decided when the corrected sentence has been read."""


@dataclass(frozen=True)
class Proposal:
    step: Step
    evidence: Evidence


def propose(model: LanguageModel, guard: Guard, words: Sequence[str], style: str) -> list[Proposal]:
    draft = Draft.of(words)
    first = reading = model.read(draft.words, style)
    drafts = {draft.words}
    agenda = _Agenda()
    taken: list[Taken] = []
    for round_number in range(MOST_ROUNDS):
        sites = agenda.next_sites(draft, _doubts(model, guard, reading))
        if not sites:
            break
        likely = (verdict for verdict in model.judge(reading, sites) if verdict.probability >= LEAST_PROBABILITY)
        verdicts = _compatible([verdict for verdict in likely if _is_allowed(guard, reading, verdict.change)])
        steps = [draft.step(verdict.change, round_number) for verdict in verdicts]
        changed = draft.after(steps, model.lexicon.in_usual_case)
        if changed.words and changed.words not in drafts:
            taken += map(Taken, steps, verdicts, [reading.doubts[verdict.change.site] for verdict in verdicts])
            draft, reading = changed, model.read(changed.words, style)
            drafts.add(draft.words)
    evidence = gather_evidence(taken, first, draft, reading, model.lexicon)
    return [Proposal(item.step, own) for item, own in zip(taken, evidence, strict=True)]


def replay(words: Sequence[str], steps: Sequence[Step], usual_case: Callable[[str], str]) -> Draft:
    draft = Draft.of(words)
    for _, together in groupby(steps, key=lambda step: step.round):
        draft = draft.after(list(together), usual_case)
    return draft


class _Agenda:
    """A site is examined again only if the words around it have changed, or its doubt has grown."""

    def __init__(self) -> None:
        self._examined: dict[tuple[Identity, bool, tuple[str, ...]], float] = {}

    def next_sites(self, draft: Draft, doubts: dict[int, float]) -> list[int]:
        keys = {
            site: (draft.identities[site // 2], is_gap(site), draft.words[max(site // 2 - 2, 0) : site // 2 + 3])
            for site in doubts
        }
        due = [site for site in doubts if doubts[site] > self._examined.get(keys[site], -math.inf) + 1]
        sites = spaced_out(sorted(due, key=doubts.__getitem__, reverse=True))
        self._examined.update({keys[site]: doubts[site] for site in sites})
        return sites


def _doubts(model: LanguageModel, guard: Guard, reading: Reading) -> dict[int, float]:
    """The sites worth a second pass. A word that no lexicon knows needs only a trace of doubt."""
    doubts = {}
    for site, doubt in enumerate(reading.doubts):
        word = "" if is_gap(site) else reading.words[site // 2]
        entry = model.lexicon.entry(word)
        unknown = word.islower() and is_word(word) and not entry.known and not entry.compound and doubt > NO_DOUBT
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

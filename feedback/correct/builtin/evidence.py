"""What speaks for and against a step, once the corrected sentence has been read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from feedback.correct.builtin.changes import Op
from feedback.correct.builtin.draft import Draft, Step
from feedback.correct.builtin.model import Reading, Verdict
from feedback.encoder.pieces import gap_site, word_site
from feedback.lexicon.lookup import Lexicon
from feedback.text.tokens import is_word

NO_DOUBT = -3.0
NEIGHBOURING_SITES = 4


class Evidence(NamedTuple):
    """Probabilities and doubts are logits, apart from `weakest_neighbour`."""

    probability: float
    keep_probability: float
    rival_probability: float
    doubt: float
    first_doubt: float
    """At this place in the sentence as written."""
    doubt_after: float
    doubt_beside: float
    sentence_doubt: float
    weakest_neighbour: float
    has_neighbour: bool
    unknown_word: bool
    unknown_result: bool
    punctuation: bool
    mark_added: bool
    mark_dropped: bool
    delete: bool
    insert: bool
    move: bool
    join: bool


@dataclass(frozen=True)
class Taken:
    step: Step
    verdict: Verdict
    doubt: float


def gather_evidence(
    taken: Sequence[Taken], first: Reading, draft: Draft, last: Reading, lexicon: Lexicon
) -> list[Evidence]:
    """`first` is the reading of the sentence as written, and `last` that of `draft`, with all steps taken."""
    before, after = first.doubts, last.doubts

    def any_unknown(words: Sequence[str]) -> bool:
        return any(is_word(word) and not lexicon.entry(word).known for word in words)

    def gather(item: Taken) -> Evidence:
        step, verdict = item.step, item.verdict
        site = min(_site_in(draft, step), len(after) - 1)
        neighbours = [
            other.verdict.probability
            for other in taken
            if other is not item and abs(other.step.home - step.home) <= NEIGHBOURING_SITES
        ]
        punctuation = not is_word("".join(step.was) or step.text)
        return Evidence(
            probability=logit(verdict.probability),
            keep_probability=logit(verdict.keep_probability),
            rival_probability=logit(verdict.rival_probability),
            doubt=item.doubt,
            first_doubt=before[min(step.home, len(before) - 1)],
            doubt_after=max(after[site], NO_DOUBT),
            doubt_beside=max([*after[max(site - 2, 0) : site], *after[site + 1 : site + 3], NO_DOUBT]),
            sentence_doubt=sum(doubt > 0 for doubt in after) / len(after) ** 0.5,
            weakest_neighbour=min(neighbours, default=1.0),
            has_neighbour=bool(neighbours),
            unknown_word=any_unknown(step.was),
            unknown_result=any_unknown(step.text.split()),
            punctuation=punctuation,
            mark_added=punctuation and step.op is Op.INSERT,
            mark_dropped=punctuation and step.op is Op.DELETE,
            delete=step.op is Op.DELETE,
            insert=step.op is Op.INSERT,
            move=step.op is Op.MOVE,
            join=step.op is Op.JOIN,
        )

    return list(map(gather, taken))


def _site_in(draft: Draft, step: Step) -> int:
    """Where the step's result stands in the corrected sentence."""
    position = draft.position(step.anchor)
    if position is None:
        position = sum(identity[0] < step.home for identity in draft.identities[:-1])
    if step.op is Op.DELETE:
        return gap_site(position)
    return word_site(max(position - 1, 0) if step.op is Op.INSERT else position)


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-3)
    return math.log(probability / (1 - probability))

"""Which kinds of error learners make, and how often."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from feedback.correct.builtin.changes import Change, Op
from feedback.lexicon.lookup import Lexicon
from feedback.text.tokens import is_punctuation, is_word
from feedback.train.alignment import align, is_loose
from feedback.train.examples import Example

SURVEYED_EXAMPLES = 4000
EMPHASIS = {"form": 1.5, "order": 1.8, "joined": 1.5}
"""The kinds that are slow to learn are made more often than learners make them."""


def kind_of(words: Sequence[str], change: Change, lexicon: Lexicon) -> str:
    """The kind of error that a change mends."""
    old = "" if change.op is Op.INSERT else words[change.position]
    if change.op is Op.MOVE:
        return "order"
    if change.op is Op.JOIN or " " in change.text:
        return "split" if change.op is Op.JOIN else "joined"
    if change.op in (Op.INSERT, Op.DELETE):
        what = "mark" if is_punctuation(change.text or old) else "word"
        return f"missing {what}" if change.op is Op.INSERT else f"extra {what}"
    if old.lower() == change.text.lower():
        return "case"
    entry = lexicon.entry(old)
    if is_word(old) and not entry.known:
        return "spelling"
    if entry.lemma == lexicon.entry(change.text).lemma or not (is_loose(words, change) or is_punctuation(old)):
        return "form"
    return "choice"


class Survey:
    """What a sample of a language's real errors looks like."""

    def __init__(self, examples: list[Example], lexicon: Lexicon) -> None:
        self.kinds: Counter[str] = Counter()
        self.extra_before: dict[str, Counter[str]] = defaultdict(Counter)
        learners = [example for example in examples if not example.native]
        for example in Random(0).sample(learners, min(len(learners), SURVEYED_EXAMPLES)):
            alignment = align(example.source, example.target or [])
            for change in alignment.changes:
                if change.site not in alignment.tangled:
                    self.kinds[kind_of(example.source, change, lexicon)] += 1
                    if change.op is Op.DELETE and change.position + 1 < len(example.source):
                        extra, following = example.source[change.position : change.position + 2]
                        self.extra_before[following.lower()][extra.lower()] += 1


def mixed_rates(own: Counter[str], everywhere: list[Counter[str]]) -> dict[str, float]:
    """Half a language's own rates and half the mean of all, so that no kind is missing where a corpus is narrow."""
    measured = [counts for counts in everywhere if counts]
    kinds = sorted(set().union(*measured))
    mean = {kind: sum(counts[kind] / counts.total() for counts in measured) / len(measured) for kind in kinds}
    return {kind: (mean[kind] + own[kind] / max(own.total(), 1)) * EMPHASIS.get(kind, 1) for kind in kinds}

"""What the built-in model makes of a change that someone else proposes: a chat model, or the learner."""

from typing import NamedTuple

from feedback.correct.builtin.changes import Change, Op
from feedback.correct.builtin.evidence import logit
from feedback.correct.builtin.model import LanguageModel
from feedback.edits import Span
from feedback.encoder.pieces import gap_site, word_site
from feedback.text.tokens import is_word


class Support(NamedTuple):
    """Doubts and probabilities are logits."""

    doubt_before: float
    doubt_after: float
    doubt_beside: float
    """After the change, at the words on both sides."""
    probability: float
    """The scorer's, for a change at a single site; else 0."""
    words_changed: int
    """For a change at several sites; else 0."""
    unknown_result: bool


def weigh(model: LanguageModel, words: tuple[str, ...], changed: tuple[str, ...], span: Span) -> Support:
    """`changed` is the sentence with this change made, and perhaps others."""
    before, after = model.read(words, "minimal"), model.read(changed, "minimal").doubts
    new = changed[span.new_start : span.new_end]
    low, high = gap_site(span.new_start), gap_site(span.new_end)
    change = _single_change(span, new)
    return Support(
        doubt_before=max(before.doubts[gap_site(span.start) : gap_site(span.end) + 1]),
        doubt_after=max(after[low : high + 1]),
        doubt_beside=max(after[max(low - 1, 0) : high + 2]),
        probability=logit(model.chances(before, [change.site], [change])[0][change]) if change else 0,
        words_changed=0 if change else max(span.end - span.start, len(new)),
        unknown_result=any(is_word(word) and not model.lexicon.is_well_formed(word) for word in new),
    )


def _single_change(span: Span, new: tuple[str, ...]) -> Change | None:
    ops = {(0, 1): Op.INSERT, (1, 0): Op.DELETE, (1, 1): Op.REPLACE, (1, 2): Op.REPLACE, (2, 1): Op.JOIN}
    op = ops.get((span.end - span.start, len(new)))
    if op is None:
        return None
    return Change(gap_site(span.start) if op is Op.INSERT else word_site(span.start), op, " ".join(new))

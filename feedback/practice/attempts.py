"""Tells a learner whether their own try has mended one spot."""

from typing import Literal

from rapidfuzz.distance import Postfix, Prefix

from feedback.correct.builtin.support import Support, weigh
from feedback.correct.guard import Guard
from feedback.edits import Span
from feedback.languages import Language
from feedback.review import Reviewer, check_input
from feedback.text.sentences import LONGEST_SENTENCE, Sentence
from feedback.text.splicing import Splice, apply_edits
from feedback.text.tokens import words_of

Outcome = Literal["fixed", "not_yet", "unsure"]
Words = tuple[str, ...]

SURELY_MENDED, SURELY_WRONG = -1.5, 0.3
"""The detector's logit at the spot after the try."""
LEAST_PROBABILITY = -4.0
"""The scorer's logit. A word that fits but has nothing to do with the writer's is below it."""


def judge_attempt(reviewer: Reviewer, text: str, edit: Splice, attempt: Splice, language: Language) -> Outcome:
    """`edit` is Greenpen's own correction. `attempt` may take in the words beside it, and need not be the same."""
    check_input(text + attempt.replacement)
    low, high = min(edit.start, attempt.start), max(edit.end, attempt.end)
    for sentence in reviewer.sentences(text, language):
        if sentence.tokens[0].start <= high and low <= sentence.span[1]:
            low, high = min(low, sentence.tokens[0].start), max(high, sentence.tokens[-1].end)
            break
    words, ours, theirs = (
        tuple(words_of(apply_edits(text[:high], changes)[low:], language)) for changes in ([], [edit], [attempt])
    )
    if theirs in (ours, words):
        return "fixed" if theirs == ours else "not_yet"
    if not words or not 0 < len(theirs) <= 2 * LONGEST_SENTENCE:
        return "unsure"
    model = reviewer.builtin.model(language)
    spot, changed = _difference(words, ours), _difference(words, theirs)
    start, end = min(spot.start, changed.start), max(spot.end, changed.end)
    span = Span(start, end, start, end + len(theirs) - len(words))
    support = weigh(model, words, theirs, span)
    guard = Guard(Sentence(words), language, model.lexicon)
    keeps_meaning = guard.allows(model.read(words, "minimal"), start, end, theirs[span.new_start : span.new_end])
    return _outcome(support, keeps_meaning)


def _outcome(support: Support, keeps_meaning: bool) -> Outcome:
    if support.doubt_after > SURELY_WRONG:
        return "not_yet"
    mended = support.doubt_after < SURELY_MENDED and support.doubt_beside < SURELY_WRONG
    plausible = support.probability > LEAST_PROBABILITY and not support.unknown_result
    return "fixed" if mended and plausible and keeps_meaning else "unsure"


def _difference(words: Words, changed: Words) -> Span:
    start = Prefix.similarity(words, changed)
    shared_end = Postfix.similarity(words[start:], changed[start:])
    return Span(start, len(words) - shared_end, start, len(changed) - shared_end)

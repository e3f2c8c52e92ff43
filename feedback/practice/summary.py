"""A learner's commonest kinds of error, and practice made of their own sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from feedback.placing import Asked
from feedback.practice.examples import Example, beyond_doubt, commonest, examples_in
from feedback.review import Reviewer

KINDS, EXAMPLES_FOR_A_KIND, MOST_EXERCISES = 3, 3, 8


@dataclass(frozen=True)
class Kind:
    topic: str
    count: int
    examples: list[Example]


@dataclass(frozen=True)
class Summary:
    kinds: list[Kind]
    exercises: list[Example]


def summarise(reviewer: Reviewer, asked: Asked, earlier: Sequence[str], focus: Sequence[str] = ()) -> Summary:
    """`earlier` are sentences as they were before the learner mended them, so that mended errors still count."""
    language, examples = asked.language, list[Example]()
    texts = [*earlier, asked.text]
    for review in reviewer.review_each(
        texts, language.tag, flags=False, level=None, explain_in=asked.explain_in, known_words=asked.known_words
    ):
        for sentence in reviewer.sentences(review.text, language):
            examples += examples_in(review.text, sentence.span, review.edits)
    # A sentence that is half mended shows its other errors a second time.
    distinct = {(item.mended, len(item.before), item.topic): item for item in reversed(examples)}
    in_focus = (item for item in reversed(distinct.values()) if not focus or item.topic in focus)
    kinds = [*commonest(in_focus).items()]
    chosen = [item for _, own in kinds for item in own[:EXAMPLES_FOR_A_KIND]]
    clean = beyond_doubt(reviewer, (item.mended for item in chosen), language)
    exercises = {item.mended: item for item in reversed(chosen) if item.mended in clean}
    return Summary(
        [Kind(topic, len(own), own[:EXAMPLES_FOR_A_KIND]) for topic, own in kinds[:KINDS]],
        [item for item in chosen if exercises.get(item.mended) is item][:MOST_EXERCISES],
    )

"""A writer's errors, each in its own sentence, and the exercises that can safely be made of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from feedback.languages import Language
from feedback.review import Reviewer
from feedback.text.splicing import Replacement, Splice, apply_edits

FAINT_DOUBT = -1.5
"""A logit well below that of a flag."""


class Named(Replacement, Protocol):
    @property
    def topic(self) -> str: ...
    @property
    def explanation(self) -> str: ...


@dataclass(frozen=True)
class Example:
    """One error, with the rest of its sentence mended, so that it teaches one thing."""

    topic: str
    before: str
    wrong: str
    right: str
    after: str
    explanation: str
    unmended: tuple[str, str]
    """`before` and `after` as they were written, for where the other errors' answers must not show."""

    @property
    def mended(self) -> str:
        return self.before + self.right + self.after


def examples_in(text: str, span: tuple[int, int], edits: Sequence[Named]) -> Iterator[Example]:
    """For each of the `edits` that lies in the sentence at `span`."""
    low, high = span
    inside = [edit for edit in edits if low <= edit.start and edit.end <= high]
    for number, edit in enumerate(inside):
        later = [
            Splice(other.start - edit.end, other.end - edit.end, other.replacement) for other in inside[number + 1 :]
        ]
        before = apply_edits(text[: edit.start], inside[:number])[low:]
        after = apply_edits(text[edit.end : high], later)
        wrong, unmended = text[edit.start : edit.end], (text[low : edit.start], text[edit.end : high])
        yield Example(edit.topic, before, wrong, edit.replacement, after, edit.explanation, unmended)


def commonest(examples: Iterable[Example]) -> dict[str, list[Example]]:
    """By topic, the commonest first. Style is no error."""
    by_topic = defaultdict(list)
    for example in examples:
        if example.topic != "style":
            by_topic[example.topic].append(example)
    return dict(sorted(by_topic.items(), key=lambda item: -len(item[1])))


def beyond_doubt(reviewer: Reviewer, sentences: Iterable[str], language: Language) -> set[str]:
    """The mended sentences in which the built-in model finds nothing more, not even a faint doubt."""
    model = reviewer.builtin.model(language)

    def is_clean(text: str) -> bool:
        parts = reviewer.sentences(text, language)
        return bool(parts) and all(
            max(model.read(part.words, "minimal").doubts) < FAINT_DOUBT and len(part.owned) == len(part.words)
            for part in parts
        )

    texts = list(dict.fromkeys(sentences))
    return {text for text, clean in zip(texts, reviewer.builtin.pool.map(is_clean, texts), strict=True) if clean}

"""What a class gets wrong, as the teacher's decisions have it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import regex

from feedback.classroom.decisions import corrections, decision_on
from feedback.classroom.marking import language_of
from feedback.classroom.work import ClassWork, Essay
from feedback.explain.topics import TOPICS
from feedback.practice.examples import Example, beyond_doubt, examples_in
from feedback.review import Reviewer

EXAMPLES_SHOWN = 3
KINDS_PRACTISED, EXERCISES_FOR_A_KIND, LONGEST_EXERCISE = 5, 5, 200


@dataclass(frozen=True)
class Found:
    essay: Essay
    example: Example
    approved: bool
    """She has been through the essay, or has decided on every mark in this sentence."""


@dataclass(frozen=True)
class Kind:
    topic: str
    found: list[Found]

    @property
    def name(self) -> str:
        return TOPICS[self.topic].name

    @property
    def pupils(self) -> int:
        return len({item.essay.id for item in self.found})

    @property
    def examples(self) -> list[Example]:
        """Short ones, from different pupils."""
        by_pupil = {
            item.essay.id: item.example for item in sorted(self.found, key=lambda item: -len(item.example.mended))
        }
        return sorted(by_pupil.values(), key=lambda example: abs(len(example.mended) - 60))[:EXAMPLES_SHOWN]


def kinds_of_error(work: ClassWork, reviewer: Reviewer) -> list[Kind]:
    """Those that most pupils make come first. The focus and the cap change nothing here."""
    found = [item for essay in work.essays if essay.is_marked for item in _found_in(work, essay, reviewer)]
    kinds = (
        Kind(topic, [item for item in found if item.example.topic == topic]) for topic in TOPICS if topic != "style"
    )
    return sorted((kind for kind in kinds if kind.found), key=lambda kind: (-kind.pupils, -len(kind.found)))


def exercises(work: ClassWork, kinds: list[Kind], reviewer: Reviewer) -> dict[str, list[Example]]:
    """By topic. Each sentence is used once, is approved or beyond doubt, and has no name in it."""
    pupils = {word for essay in work.essays for word in regex.findall(r"\p{L}{2,}", essay.name.lower())}
    chosen: dict[str, list[Example]] = {}
    used: set[str] = set()

    def is_usable(item: Found) -> bool:
        text, language = item.example.mended, language_of(work, item.essay)
        model = reviewer.builtin.model(language)
        if text in used or len(text) > LONGEST_EXERCISE or len(text.split()) < 4 or regex.search(r"@|\d{5}", text):
            return False
        for sentence in reviewer.sentences(text, language):
            for word, word_class in zip(
                sentence.words, model.read(sentence.words, "minimal").word_classes, strict=True
            ):
                entry = model.lexicon.entry(word)
                may_be_name = word[0].isupper() and (entry.capital_share >= 0.5 or not entry.in_corpus)
                if word_class == "PROPN" or (may_be_name and word.lower() in pupils):
                    return False
        return item.approved or bool(beyond_doubt(reviewer, [text], language))

    for kind in [kind for kind in kinds if not work.settings.focus or kind.topic in work.settings.focus]:
        for item in sorted(kind.found, key=lambda item: (not item.approved, len(item.example.mended))):
            if len(chosen.get(kind.topic, ())) < EXERCISES_FOR_A_KIND and is_usable(item):
                chosen.setdefault(kind.topic, []).append(item.example)
                used.add(item.example.mended)
        if len(chosen) == KINDS_PRACTISED:
            break
    return chosen


def _found_in(work: ClassWork, essay: Essay, reviewer: Reviewer) -> Iterator[Found]:
    marks: list[Any] = corrections(work, essay)
    spans = [sentence.span for sentence in reviewer.sentences(essay.text, language_of(work, essay))]
    # A mark of hers may lie between sentences or across two.
    spans += [
        (mark.start, mark.end)
        for mark in marks
        if not any(low <= mark.start and mark.end <= high for low, high in spans)
    ]
    for low, high in spans:
        inside = [mark for mark in essay.marks if low <= mark.start <= high]
        decided = all(mark.decision != "open" or decision_on(work, essay, mark) == "rejected" for mark in inside)
        # Where she has marked words without correcting them, the sentence cannot be printed as right.
        complete = all(mark.replacement is not None or mark.decision != "accepted" for mark in inside)
        for example in examples_in(essay.text, (low, high), marks):
            yield Found(essay, example, complete and (essay.reviewed or decided))

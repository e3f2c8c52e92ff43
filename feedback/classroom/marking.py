"""Marks the essays that still need it, and keeps whatever the teacher has decided."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import groupby

from feedback.classroom.work import COMMENT, DOUBT, ClassWork, Essay, Mark, Skipped
from feedback.languages import ALL_LANGUAGES, LANGUAGES, Language, find_language
from feedback.results import Review
from feedback.review import Reviewer
from feedback.text.identify import identify, other_language

_FROM_EDITS = ("start", "end", "replacement", "topic", "explanation", "confidence")


def language_of(work: ClassWork, essay: Essay) -> Language:
    return find_language(essay.language or work.settings.language)


def waiting(work: ClassWork) -> list[Essay]:
    return [essay for essay in work.essays if essay.text and essay.marked_with != _signature(work, essay)]


def choose_language(work: ClassWork) -> None:
    """That of most essays, unless the teacher has chosen one."""
    if not work.settings.language:
        found = Counter(identify(essay.text).code for essay in work.essays if essay.text)
        correctable = (code for code, _ in found.most_common() if code in LANGUAGES)
        work.settings.language = next(correctable, "en") if found else ""


def mark_waiting(
    work: ClassWork, reviewer: Reviewer, lock: AbstractContextManager[object] | None = None
) -> Iterator[Essay]:
    """Yields each essay when it is done, so that the caller can save, show progress or stop.

    An essay for which the built-in engine had to stand in is tried again. `lock` is held while an essay changes,
    and a change of the settings ends the run.
    """
    choose_language(work)
    due = waiting(work)
    due += [essay for essay in work.essays if essay.notices and essay not in due]
    signatures = {essay.id: _signature(work, essay) for essay in due}
    for language, together in groupby(due, partial(language_of, work)):
        essays = [(essay, _language_problem(essay, language)) for essay in together]
        texts, settings = [essay.text for essay, problem in essays if not problem], work.settings
        reviews = reviewer.review_each(texts, language.tag, settings.style, level=None, explain_in=settings.explain_in)
        for essay, problem in essays:
            review = None if problem else next(reviews)
            with lock or nullcontext():
                if signatures[essay.id] != _signature(work, essay):
                    return
                if review:
                    _take(essay, review)
                essay.problem, essay.marked_with = problem, signatures[essay.id]
            yield essay


def _language_problem(essay: Essay, language: Language) -> str:
    other = None if essay.language else other_language(essay.text, language)
    if other is None:
        return ""
    name = ALL_LANGUAGES[other].name if other in ALL_LANGUAGES else f"another language ({other})"
    return f"{essay.file} seems to be in {name}, not {language.name}, so it was not marked."


def _signature(work: ClassWork, essay: Essay) -> str:
    settings = work.settings
    return f"{essay.language or settings.language} {settings.style} {settings.explain_in} {bool(essay.language)}"


def _take(essay: Essay, review: Review) -> None:
    found = [Mark(**{name: getattr(edit, name) for name in _FROM_EDITS}) for edit in review.edits]
    found += [Mark(start=flag.start, end=flag.end, topic=DOUBT, confidence=0) for flag in review.flags]
    hers = [mark for mark in essay.marks if mark.decision != "open" or mark.comment]
    explanations = {mark.key: mark.explanation for mark in found}
    for mark in hers:
        mark.explanation = explanations.get(mark.key, mark.explanation)
    new = [mark for mark in found if not any(mark.overlaps(other) for other in hers if other.topic != COMMENT)]
    essay.reviewed = essay.reviewed and {mark.key for mark in new} <= {mark.key for mark in essay.marks}
    essay.marks = sorted([*hers, *new], key=lambda mark: (mark.start, mark.end))
    essay.unchecked = [Skipped(start=part.start, end=part.end, reason=part.reason) for part in review.unchecked]
    essay.notices = list(review.notices)

"""The class that is open in the Class tab. It lives in memory only, so nothing of it outlasts the app."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from typing import Any

from feedback.classroom import decisions, drafts, marking
from feedback.classroom.work import COMMENT, DOUBT, ClassWork, Essay, Mark
from feedback.errors import GreenpenError
from feedback.review import Reviewer
from feedback.text.utf16 import Utf16


class Desk:
    def __init__(self, reviewer: Reviewer) -> None:
        self.reviewer = reviewer
        self.work = ClassWork()
        self.first_drafts: ClassWork | None = None
        self.unsaved = False
        self.lock = RLock()
        self._marker: Thread | None = None
        self._stop = Event()
        self._failure = ""

    @property
    def is_marking(self) -> bool:
        return bool(self._marker and self._marker.is_alive() and not self._stop.is_set())

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.unsaved = True

    def copy(self) -> ClassWork:
        """For slow work, which must not hold up the marking or see it half done."""
        with self.lock:
            return self.work.model_copy(deep=True)

    def start_marking(self) -> None:
        self.stop_marking()
        marking.choose_language(self.work)
        self._stop, self._failure = Event(), ""
        self._marker = Thread(target=self._mark, args=(self.work, self._stop), daemon=True)
        self._marker.start()

    def stop_marking(self) -> None:
        """The essay that is under way is still finished."""
        self._stop.set()

    def open(self, work: ClassWork, first_drafts: ClassWork | None = None) -> None:
        self.stop_marking()
        self.work, self.first_drafts, self.unsaved = work, first_drafts, False

    def essay(self, identity: str) -> Essay:
        found = next((essay for essay in self.work.essays if essay.id == identity), None)
        if found is None:
            raise GreenpenError("This essay is no longer in the class: reload the page.")
        return found

    def overview(self) -> dict[str, Any]:
        work, waiting = self.work, {essay.id for essay in marking.waiting(self.work)}
        essays = [
            essay.model_dump(include={"id", "name", "problem", "reviewed"})
            | {
                "waiting": essay.id in waiting,
                "hasText": bool(essay.text),
                "marks": len(decisions.standing(work, essay)),
            }
            for essay in sorted(work.essays, key=lambda essay: essay.name.casefold())
        ]
        shared = work.model_dump(include={"settings", "known_words", "comments", "approved_topics", "rejected_edits"})
        status = {"marking": self.is_marking, "failure": self._failure, "unsaved": self.unsaved}
        return shared | status | {"essays": essays, "secondDrafts": self.first_drafts is not None}

    def view(self, essay: Essay) -> dict[str, Any]:
        units, shown, progress = Utf16(essay.text), decisions.shown(self.work, essay), drafts.progress(self.work, essay)

        def finding(mark: Mark) -> dict[str, Any]:
            kind = mark.topic if mark.topic in (DOUBT, COMMENT, "style") else "error"
            again = progress and mark.replacement is not None and kind == "error"
            return (
                units.span(mark.start, mark.end)
                | mark.model_dump(include={"replacement", "topic", "confidence", "comment", "by_teacher"})
                | {"kind": kind, "note": mark.explanation, "shown": mark in shown}
                | {"decision": decisions.decision_on(self.work, essay, mark)}
                | {"draft": ("new" if mark in progress.new else "still") if progress and again else None}
            )

        skipped = [
            units.span(part.start, part.end) | {"kind": "unchecked", "note": part.reason, "replacement": None}
            for part in essay.unchecked
        ]
        fixed = (
            [[essay.earlier.text[mark.start : mark.end], mark.replacement] for mark in progress.fixed]
            if progress and essay.earlier
            else []
        )
        return essay.model_dump(include={"id", "name", "text", "note", "problem", "notices", "reviewed"}) | {
            "findings": [*map(finding, essay.marks), *skipped] if essay.is_marked else [],
            "progress": progress and {"fixed": fixed, "still": len(progress.still_there), "new": len(progress.new)},
        }

    def _mark(self, work: ClassWork, stop: Event) -> None:
        try:
            for _ in marking.mark_waiting(work, self.reviewer, self.lock):
                self.unsaved = self.unsaved or work is self.work
                if stop.is_set():
                    break
        except GreenpenError as error:
            self._failure = str(error)

"""The class that is open in the Class tab. It lives in memory only, so nothing of it outlasts the app."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread

from feedback.classroom import marking
from feedback.classroom.work import ClassWork, Essay
from feedback.errors import GreenpenError
from feedback.review import Reviewer


class Desk:
    def __init__(self, reviewer: Reviewer) -> None:
        self.reviewer = reviewer
        self.work = ClassWork()
        self.first_drafts: ClassWork | None = None
        self.unsaved = False
        self.lock = RLock()
        self._marker: Thread | None = None
        self._stop = Event()
        self.failure = ""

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
        self._stop, self.failure = Event(), ""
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

    def _mark(self, work: ClassWork, stop: Event) -> None:
        try:
            for _ in marking.mark_waiting(work, self.reviewer, self.lock):
                self.unsaved = self.unsaved or work is self.work
                if stop.is_set():
                    break
        except GreenpenError as error:
            self.failure = str(error)

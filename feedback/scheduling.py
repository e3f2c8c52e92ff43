"""Works ahead on a stream of jobs, but only so far that a long text holds nobody else up."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def in_order(
    submit: Callable[[Callable[[], T]], Future[T]], jobs: Iterable[Callable[[], T] | None], ahead: int
) -> Generator[T | None, None, None]:
    """Each job's result. A None is passed on in its place. Closing this drops the jobs that have not started."""
    started: deque[Future[T] | None] = deque()
    try:
        for job in jobs:
            started.append(job and submit(job))
            while started and (started[0] is None or sum(map(bool, started)) > ahead):
                yield first.result() if (first := started.popleft()) else None
        while started:
            yield first.result() if (first := started.popleft()) else None
    finally:
        for future in filter(None, started):
            future.cancel()

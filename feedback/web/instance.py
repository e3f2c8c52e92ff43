"""Lets a second start find the app that is already running."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import sleep

from filelock import FileLock, Timeout

from feedback.cache import writing
from feedback.errors import GreenpenError
from feedback.paths import cache_folder


class AlreadyRunning(Exception):
    """Its argument is the address."""


@contextmanager
def only_instance(port: int | None, options: str) -> Iterator[Callable[[str], None]]:
    """Holds the claim on a port, and gives the function by which the app says where it is.

    The system frees the lock when the process ends in any way, so a crash leaves no claim behind.
    """
    if port == 0:
        yield lambda _: None
        return
    record = cache_folder() / f"app-{port or 'usual'}.json"
    lock = FileLock(record.with_suffix(".lock"))
    with writing():
        while not _acquire(lock):
            running = json.loads(record.read_bytes() or "{}") if record.exists() else {}
            if running and running["options"] != options:
                raise GreenpenError(
                    "Greenpen is already running with other options: stop it, or choose another --port."
                )
            if running:
                raise AlreadyRunning(running["address"])
            sleep(0.2)
        record.unlink(missing_ok=True)

    def announce(address: str) -> None:
        # The address may hold the teacher's token.
        with writing(), open(record, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            json.dump({"address": address, "options": options}, file)

    try:
        yield announce
    finally:
        record.unlink(missing_ok=True)
        lock.release()


def _acquire(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True

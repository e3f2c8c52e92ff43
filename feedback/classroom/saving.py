"""Writes a class's files safely, and tells whether one has changed."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from feedback.errors import GreenpenError


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def write_atomically(path: Path, content: bytes) -> None:
    """A crash or a full disk leaves the earlier file as it was."""
    unfinished = path.with_name(f".{os.getpid()}.unfinished")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise GreenpenError(f"Could not write {path} ({error.strerror}): mend that, then run this again.") from error

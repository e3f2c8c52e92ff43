"""Folders that are built once from the models and kept in the user's cache."""

import json
import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path

from filelock import FileLock

from feedback.errors import Unavailable
from feedback.paths import cache_folder

MANIFEST = "manifest.json"

_log = logging.getLogger(__name__)


def is_built(name: str) -> bool:
    """Whether the folder is there as it was written. Only a file whose time has changed is read to make sure."""
    folder = cache_folder() / name
    try:
        written = json.loads((folder / MANIFEST).read_bytes())
        return bool(written) and all(
            (folder / file).stat().st_size == size
            and ((folder / file).stat().st_mtime_ns == time or _checksum(folder / file) == checksum)
            for file, (size, time, checksum) in written.items()
        )
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def built(name: str, purpose: str, build: Callable[[Path], None]) -> Path:
    """The cached folder. The manifest is written last, so an interrupted build is started again."""
    folder = cache_folder() / name
    if is_built(name):
        return folder
    with writing(), FileLock(f"{folder}.lock"):
        if not is_built(name):
            cause = (
                "Its cached files are outdated, incomplete or damaged."
                if folder.exists()
                else "This is done only once."
            )
            _log.info("Preparing %s. %s", purpose, cause)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            manifest = json.dumps(_describe(folder))
            (folder / MANIFEST).write_text(manifest)
    return folder


def prune(prefix: str, kept: int) -> None:
    """Deletes all but the newest folders of a kind. One that is wanted after all is built again."""
    with suppress(OSError):
        manifests = sorted(cache_folder().glob(f"{prefix}*/{MANIFEST}"), key=lambda path: path.stat().st_mtime_ns)
        for manifest in manifests[:-kept]:
            shutil.rmtree(manifest.parent)


@contextmanager
def writing() -> Iterator[None]:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Unavailable(
            f"Could not write to {cache_folder()} ({error.strerror or error}): "
            "make room there, or set GREENPEN_CACHE to another folder."
        ) from error


def _describe(folder: Path) -> dict[str, tuple[int, int, str]]:
    return {path.name: (path.stat().st_size, path.stat().st_mtime_ns, _checksum(path)) for path in folder.iterdir()}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()

"""Folders that are built once from the models and kept in the user's cache."""

import json
import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from feedback.errors import Unavailable
from feedback.paths import cache_folder

MANIFEST = "manifest.json"

_log = logging.getLogger(__name__)


def is_built(name: str) -> bool:
    """Whether the folder is there with every file at the size that it was written with."""
    folder = cache_folder() / name
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes()) == _sizes(folder))
    except (OSError, ValueError):
        return False


def built(name: str, purpose: str, build: Callable[[Path], None]) -> Path:
    """The cached folder. The manifest is written last, so an interrupted build is started again."""
    folder = cache_folder() / name
    if is_built(name):
        return folder
    with writing(), FileLock(f"{folder}.lock"):
        if not is_built(name):
            _log.info("Preparing %s. This is done only once.", purpose)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            (folder / MANIFEST).write_text(json.dumps(_sizes(folder)))
    return folder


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


def _sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.iterdir() if path.name != MANIFEST}

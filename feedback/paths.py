"""Where the package's own files and the user's cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def packaged(folder: str) -> Path:
    """`models` or `static`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def cache_folder() -> Path:
    return Path(os.environ.get("GREENPEN_CACHE") or user_cache_path("greenpen", appauthor=False))

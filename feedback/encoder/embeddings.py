"""The masked LM's output embeddings, read from their file as they are needed."""

from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

ROWS_KEPT = 1 << 14


class Embeddings:
    """A language uses a few thousand scattered rows. A memory map would keep most of the 380 MB resident for them."""

    def __init__(self, path: Path) -> None:
        table = np.load(path, mmap_mode="r")
        self._start, self._row_size, self._type = table.offset, table.strides[0], table.dtype
        self._file, self._seeking = path.open("rb", buffering=0), Lock()
        self._row = lru_cache(maxsize=ROWS_KEPT)(self._read_row)

    def __getitem__(self, pieces: NDArray[np.int64]) -> NDArray[np.float32]:
        rows = np.frombuffer(b"".join(map(self._row, pieces.tolist())), self._type)
        return rows.reshape(len(pieces), -1).astype(np.float32)

    def _read_row(self, piece: int) -> bytes:
        with self._seeking:
            self._file.seek(self._start + piece * self._row_size)
            return self._file.read(self._row_size)

"""Runs the quantised encoder and its heads on the CPU."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock, Semaphore
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from feedback import cache
from feedback.encoder.embeddings import Embeddings
from feedback.encoder.files import HEADS_FILE, ModelFiles
from feedback.encoder.heads import Heads
from feedback.encoder.pieces import MOST_PIECES, Pieces
from feedback.encoder.quantize import EMBEDDINGS_FILE, LM_FILE, quantize

MOST_WORKERS = 4
"""Beyond this the Python between the encoder's calls is the limit."""
WIDTH_STEP = 48
"""Most sentences have fewer pieces. Padding costs little, because only attention sees it."""
BATCH_ROOM = 8 * WIDTH_STEP
"""A larger batch saves little more, and leaves the other cores idle."""
OTHER_ENCODERS_KEPT = 2
"""Each release with new weights, and each model that the user trains, leaves 0.65 GB in the cache."""
_CACHE_PREFIX = "encoder-"


def cache_name(files: ModelFiles) -> str:
    return f"{_CACHE_PREFIX}{files.adapter_hash}"


def _prepare(files: ModelFiles, folder: Path) -> None:
    cache.prune(_CACHE_PREFIX, OTHER_ENCODERS_KEPT)
    quantize(files, folder)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _workers() -> int:
    return min(usable_cores(), MOST_WORKERS)


def open_encoder(folder: Path) -> Any:
    import ctranslate2

    # It gains a tenth. CTranslate2 never chooses it by itself, since processors before Ice Lake slow down under it.
    if "AVX512_ICL" in np.show_config("dicts")["SIMD Extensions"].get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    return ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=_workers(), intra_threads=1)


@dataclass
class _Batch:
    width: int
    sequences: list[Sequence[int]] = field(default_factory=list)
    states: Future[NDArray[np.float32]] = field(default_factory=Future)


class Encoder:
    """The more threads call it at once, the less each sequence costs."""

    def __init__(self, files: ModelFiles) -> None:
        from threadpoolctl import threadpool_limits

        folder = cache.built(cache_name(files), "the model", lambda to: _prepare(files, to))
        self._cores, self._joining = Semaphore(_workers()), Lock()
        self._waiting: dict[int, _Batch] = {}
        # NumPy's own threads would spin on the cores that the encoder needs.
        threadpool_limits(1, user_api="blas")
        self._model = open_encoder(folder)
        self._embeddings = Embeddings(folder / EMBEDDINGS_FILE)
        weights = load_file(files.folder / HEADS_FILE) | load_file(folder / LM_FILE)
        self.heads = Heads({name: weight.astype(np.float32) for name, weight in weights.items()}, np)
        self.pieces = Pieces(folder)

    def encode(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """Sequences that are waiting for a core go as one batch, since half of a lone one's time goes on the weights.

        Each is padded to a width that depends on itself alone, so it gets the same bits in any company. Padded to the
        longest in its batch it would not, and in int8 a sentence's corrections would then depend on its neighbours.
        """
        width = min(math.ceil(len(ids) / WIDTH_STEP) * WIDTH_STEP, MOST_PIECES + 2)
        with self._joining:
            batch = self._waiting.setdefault(width, _Batch(width))
            row = len(batch.sequences)
            batch.sequences.append(ids)
            if (row + 2) * width > BATCH_ROOM:
                self._close(batch)
        if row == 0:
            try:
                with self._cores:
                    with self._joining:
                        self._close(batch)
                    states = self._run(batch)
                batch.states.set_result(states)
            except BaseException as error:
                batch.states.set_exception(error)
        return np.array(batch.states.result()[row, : len(ids)], np.float32)

    def encode_all(self, sequences: Sequence[Sequence[int]]) -> list[NDArray[np.float32]]:
        with ThreadPoolExecutor(len(sequences)) as threads:
            return list(threads.map(self.encode, sequences))

    def embed(self, pieces: NDArray[np.int64]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The masked LM's output embeddings and biases of these pieces."""
        return self._embeddings[pieces], self.heads.weights["lm.bias"][pieces]

    def _close(self, batch: _Batch) -> None:
        if self._waiting.get(batch.width) is batch:
            del self._waiting[batch.width]

    def _run(self, batch: _Batch) -> NDArray[np.float32]:
        from ctranslate2 import StorageView

        lengths = np.array([len(ids) for ids in batch.sequences], np.int32)
        padded = np.array([[*ids, *[0] * (batch.width - len(ids))] for ids in batch.sequences], np.int32)
        output = self._model.forward_batch(StorageView.from_array(padded), StorageView.from_array(lengths))
        return np.asarray(output.last_hidden_state)

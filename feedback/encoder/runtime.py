"""Runs the quantised encoder and its heads on the CPU."""

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from feedback import cache
from feedback.encoder.files import HEADS_FILE, ModelFiles
from feedback.encoder.heads import Heads
from feedback.encoder.pieces import Pieces
from feedback.encoder.quantize import EMBEDDINGS_FILE, LM_FILE, quantize

MOST_WORKERS = 4
"""Beyond this the Python between the encoder's calls is the limit."""


def cache_name(files: ModelFiles) -> str:
    return f"encoder-{files.adapter_hash}"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Encoder:
    """Safe to call from `workers` threads at once, each of which gets a core."""

    def __init__(self, files: ModelFiles) -> None:
        import ctranslate2
        from threadpoolctl import threadpool_limits

        folder = cache.built(cache_name(files), "the model", lambda to: quantize(files, to))
        self.workers = min(usable_cores(), MOST_WORKERS)
        # NumPy's own threads would spin on the cores that the encoder needs.
        threadpool_limits(1, user_api="blas")
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=self.workers, intra_threads=1)
        self._embeddings = np.load(folder / EMBEDDINGS_FILE, mmap_mode="r").view(np.ndarray)
        weights = load_file(files.folder / HEADS_FILE) | load_file(folder / LM_FILE)
        self.heads = Heads({name: weight.astype(np.float32) for name, weight in weights.items()}, np)
        self.pieces = Pieces(folder)

    def encode(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """One sequence at a time: in int8, padding would make a sentence's result depend on its neighbours."""
        output = self._model.forward_batch([ids]).last_hidden_state
        return np.array(output, np.float32).squeeze(0)

    def embed(self, pieces: NDArray[np.int64]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The masked LM's output embeddings and biases of these pieces."""
        distinct, places = np.unique(pieces, return_inverse=True)
        return self._embeddings[distinct].astype(np.float32)[places], self.heads.weights["lm.bias"][pieces]

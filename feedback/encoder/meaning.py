"""A small multilingual sentence encoder, which tells how close two words or sentences are in meaning."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from feedback import cache
from feedback.encoder.quantize import quantize_plain
from feedback.encoder.runtime import open_encoder

MEANING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""It has XLM-R's pieces."""
FOLDER_VARIABLE = "GREENPEN_MEANING_MODEL"
CACHE_NAME = "meaning-1"
BATCH = 64


class MeaningEncoder:
    def __init__(self) -> None:
        folder = cache.built(
            CACHE_NAME, "the model of word meanings", lambda to: quantize_plain(MEANING_MODEL, FOLDER_VARIABLE, to)
        )
        self._model = open_encoder(folder)

    def states(self, sequences: Sequence[Sequence[int]]) -> list[NDArray[np.float32]]:
        """Without padding, so that no result depends on the others."""
        by_length = defaultdict(list)
        for number, ids in enumerate(sequences):
            by_length[len(ids)].append(number)
        found: dict[int, NDArray[np.float32]] = {}
        for numbers in by_length.values():
            for start in range(0, len(numbers), BATCH):
                batch = numbers[start : start + BATCH]
                output = self._model.forward_batch([sequences[number] for number in batch]).last_hidden_state
                found.update(zip(batch, np.array(output, np.float32), strict=True))
        return [found[number] for number in range(len(sequences))]

    def meanings(self, sequences: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        return unit(np.array([states.mean(0) for states in self.states(sequences)]))


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))

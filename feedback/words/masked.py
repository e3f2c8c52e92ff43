"""Asks XLM-R's masked LM what could stand in a word's place."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feedback.encoder.pieces import END, MASK, Pieces
from feedback.encoder.runtime import Encoder
from feedback.words.spots import Spot
from feedback.words.vocabulary import MOST_MASKS, Vocabulary

REACH = 14
"""Words of context on each side."""


@dataclass(frozen=True)
class Guesses:
    """The masked LM's states for one target: with the sentence shown first for each number of masks, and so on."""

    beside_original: list[NDArray[np.float32]]
    alone: NDArray[np.float32]
    unmasked: NDArray[np.float32]


class MaskedModel:
    """A state carries one more number, the logarithm of its total over the vocabulary's pieces."""

    def __init__(self, encoder: Encoder, vocabulary: Vocabulary) -> None:
        self._encoder = encoder
        self._vocabulary = vocabulary
        self._embeddings, self._biases = encoder.embed(vocabulary.pieces)

    def guesses(self, spot: Spot) -> Guesses:
        spot = spot.within(REACH)
        layout = self._encoder.pieces.lay_out(spot.words)
        ids, low, high = layout.ids[:240], layout.first[spot.start], layout.first[spot.end]
        after = layout.ids[high:][:120]
        sequences = [[*ids, END, *ids[1:low], *[MASK] * masks, *after] for masks in range(1, MOST_MASKS + 1)]
        *paired, alone = self._encoder.encode_all([*sequences, [*ids[:low], MASK, *after]])
        place = len(ids) + min(low, len(ids))
        return Guesses(
            [self._lm_states(states[place : place + masks]) for masks, states in enumerate(paired, 1)],
            self._lm_states(alone[[min(low, len(ids))]]),
            self._lm_states(paired[0][[min(low, len(ids))]]),
        )

    def likeliest(self, guesses: Guesses, limits: Sequence[int]) -> list[str]:
        """Words of the vocabulary, so many of each number of pieces."""
        found = []
        for states, (numbers, rows), limit in zip(
            guesses.beside_original, self._vocabulary.by_length, limits, strict=True
        ):
            logits = self._embeddings @ states[:, :-1].T + self._biases[:, None]
            scores = logits[rows, np.arange(len(states))].sum(1)
            found += [self._vocabulary.words[numbers[best]] for best in np.argsort(-scores)[:limit]]
        return found

    def fit(self, guesses: Guesses, pieces: Sequence[int]) -> tuple[float, float, float, float]:
        """Log-probabilities: of all pieces beside the original; of the first there, alone, and without a mask."""
        paired = guesses.beside_original[min(len(pieces), MOST_MASKS) - 1]
        chosen = [*pieces[: len(paired) - 1], pieces[-1], *[pieces[0]] * 3]
        states = np.concatenate([paired, guesses.beside_original[0], guesses.alone, guesses.unmasked])
        *whole, first, alone, unmasked = self._log_probabilities(states, chosen)
        return sum(whole), first, alone, unmasked

    def choose(self, spot: Spot, texts: Sequence[str]) -> list[float]:
        """The log-probability of each text in the target's place, with a mask for each of its first pieces."""
        spot, pieces = spot.within(REACH // 2), self._encoder.pieces
        layout, split = pieces.lay_out(spot.words), [pieces.of(text)[:MOST_MASKS] for text in texts]
        low, high, lengths = layout.first[spot.start], layout.first[spot.end], sorted(set(map(len, split)))
        encoded = self._encoder.encode_all([[*layout.ids[:low], *[MASK] * n, *layout.ids[high:]] for n in lengths])
        states = {n: self._lm_states(own[low : low + n]) for n, own in zip(lengths, encoded, strict=True)}
        return [sum(self._log_probabilities(states[len(own)], own)) for own in split]

    def _lm_states(self, states: NDArray[np.float32]) -> NDArray[np.float32]:
        own = self._encoder.heads.lm_states(states)
        totals = np.logaddexp.reduce(self._embeddings @ own.T + self._biases[:, None], axis=0)
        return np.concatenate([own, totals[:, None]], axis=1)

    def _log_probabilities(self, states: NDArray[np.float32], pieces: Sequence[int]) -> list[float]:
        embeddings, biases = self._encoder.embed(np.array(pieces))
        return list(((embeddings * states[:, :-1]).sum(1) + biases - states[:, -1]).clip(-25, 0).tolist())


def pieces_of(words: Sequence[str], pieces: Pieces) -> list[int]:
    return [piece for word in words for piece in pieces.of(word)]

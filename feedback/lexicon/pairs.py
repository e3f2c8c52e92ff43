"""How usual it is for two words to stand side by side in the corpora's correct text."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from feedback.lexicon.tables import Tables
from feedback.text.tokens import is_punctuation, is_word

EDGE, SYMBOL = "^", "0"
LEAST_PAIR_USES = 2
PAIR_FEATURES = 2

Pair = tuple[str, str]


def pair_words(words: Sequence[str]) -> list[str]:
    """The words as pairs are counted, between two edges. All numbers and symbols count as one word."""
    return [EDGE, *(word.lower() if is_word(word) or is_punctuation(word) else SYMBOL for word in words), EDGE]


class WordPairs:
    def __init__(self, tables: Tables) -> None:
        self._pairs = tables.pairs
        self._uses = {word: counts[0] for word, counts in tables.vocabulary.items()}
        self._total = max(sum(self._uses.values()), 1)
        self._uses |= {edge: sum(tables.pairs.get(edge, {}).values()) for edge in (EDGE, SYMBOL)}

    def describe(self, pairs: Sequence[Pair], held_out: Collection[Pair] = ()) -> NDArray[np.float32]:
        """For each pair, the logarithms of its count, and of its count against chance.

        In training, the pairs of the example's own correction are `held_out`.
        """
        counted, uses = self._pairs, self._uses
        found = np.array(
            [
                (
                    counted.get(left, {}).get(right, 0) - ((left, right) in held_out),
                    uses.get(left, 0) * uses.get(right, 0),
                )
                for left, right in pairs
            ],
            np.float32,
        )
        count = np.where(found[:, 0] >= LEAST_PAIR_USES, found[:, 0], 0)
        return np.stack([np.log1p(count) / 3, np.log((count + 0.3) / (found[:, 1] / self._total + 0.3)) / 2], 1)

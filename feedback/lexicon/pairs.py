"""How usual it is for two words to stand side by side in the corpora's correct text."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from feedback.lexicon.tables import Tables
from feedback.text.tokens import is_punctuation, is_word

EDGE, SYMBOL = "^", "0"
LEAST_PAIR_USES = 2
PAIR_FEATURES = 4

Pair = tuple[str, str]


def pair_words(words: Sequence[str]) -> list[str]:
    """The words as pairs are counted, between two edges. All numbers and symbols count as one word."""
    return [EDGE, *(word.lower() if is_word(word) or is_punctuation(word) else SYMBOL for word in words), EDGE]


class _Neighbours:
    """How often each word stands beside each letter."""

    def __init__(self) -> None:
        self._both: dict[Pair, int] = defaultdict(int)
        self._words: dict[str, int] = defaultdict(int)
        self._letters: dict[str, int] = defaultdict(int)
        self._total = 0

    def add(self, word: str, letter: str, count: int) -> None:
        self._both[word, letter] += count
        self._words[word] += count
        self._letters[letter] += count
        self._total += count

    def counts(self, word: str, letter: str, left_out: int) -> tuple[float, float]:
        """The count, and what chance would give."""
        by_chance = (self._words.get(word, 0) - left_out) * self._letters.get(letter, 0) / (self._total or 1)
        return self._both.get((word, letter), 0) - left_out, by_chance


class WordPairs:
    def __init__(self, tables: Tables) -> None:
        self._pairs = tables.pairs
        self._uses = {word: counts[0] for word, counts in tables.vocabulary.items()}
        self._total = max(sum(self._uses.values()), 1)
        self._uses |= {edge: sum(tables.pairs.get(edge, {}).values()) for edge in (EDGE, SYMBOL)}
        # Sounds decide between "a" and "an", or "в" and "у", so a word is also counted beside single letters.
        self._initials = _Neighbours()
        self._finals = _Neighbours()
        for left, following in tables.pairs.items():
            for right, count in following.items():
                self._initials.add(left, right[0], count)
                self._finals.add(right, left[-1], count)

    def describe(self, pairs: Sequence[Pair], held_out: Collection[Pair] = ()) -> NDArray[np.float32]:
        """For each pair, its log count; that against chance; and so for each word beside the other's nearest letter.

        In training, the pairs of the example's own correction are `held_out`.
        """
        described = {pair: self._counts(*pair, pair in held_out) for pair in set(pairs)}
        found = np.array([described[pair] for pair in pairs], np.float32)
        against_chance = np.log((found[:, :3] + 0.3) / (found[:, 3:] + 0.3)) / 2
        return np.concatenate([np.log1p(found[:, :1]) / 3, against_chance], axis=1)

    def _counts(self, left: str, right: str, held_out: bool) -> tuple[float, ...]:
        """Three counts, and then the three that chance would give."""
        stored = self._pairs.get(left, {}).get(right, 0)
        count = stored - held_out if stored - held_out >= LEAST_PAIR_USES else 0
        initials, by_chance_initials = self._initials.counts(left, right[0], stored - count)
        finals, by_chance_finals = self._finals.counts(right, left[-1], stored - count)
        by_chance = self._uses.get(left, 0) * self._uses.get(right, 0) / self._total
        return count, initials, finals, by_chance, by_chance_initials, by_chance_finals

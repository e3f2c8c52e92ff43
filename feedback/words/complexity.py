"""How hard a word is in its sentence, from 0 to 1 on MultiLS's scale."""

from collections.abc import Mapping, Sequence
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from feedback.choices import LEVELS
from feedback.correct.builtin.model import LanguageModel
from feedback.encoder.heads import Array
from feedback.encoder.pieces import Pieces
from feedback.languages import ALL_LANGUAGES
from feedback.text import japanese
from feedback.text.tokens import is_word, starts_sentence
from feedback.words.spots import Spot
from feedback.words.surface import SurfaceReader

LANGUAGE_ROWS = {code: row for row, code in enumerate(ALL_LANGUAGES)}
_NEVER_HARD = ("PROPN", "NUM", "PUNCT", "SYM", "X")


def difficulty(weights: Mapping[str, Array], surface: Array, states: Array, language: Array, xp: ModuleType) -> Array:
    """A score on the scale that all corpora share. Like the other heads, it runs in NumPy and in torch."""
    hidden = surface @ weights["hard.surface"] + states @ weights["hard.states"] + weights["hard.language"][language]
    direct = (surface * (weights["hard.direct"] + weights["hard.own_direct"][language])).sum(-1)
    return xp.tanh(hidden) @ weights["hard.out"] + direct + (states * weights["hard.own_states"][language]).sum(-1)


def complexities(
    weights: Mapping[str, NDArray[np.float32]], surface: NDArray[np.float32], states: NDArray[np.float32], code: str
) -> NDArray[np.float32]:
    slope, offset = weights["hard.scale"]
    return np.asarray(1 / (1 + np.exp(-slope * difficulty(weights, surface, states, LANGUAGE_ROWS[code], np) - offset)))


class ComplexityInputs:
    def __init__(self, model: LanguageModel, pieces: Pieces) -> None:
        self.model = model
        self.surface = SurfaceReader(model.lexicon, pieces)

    def of(self, spots: Sequence[Spot]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Surface features, and the mean of the states that detection has computed for first and last pieces."""
        states = []
        for spot in spots:
            own = self.model.read(spot.words, "minimal").detection.states[spot.start : spot.end]
            states.append(own.reshape(len(own), 3, -1)[:, :2].mean((0, 1)))
        return np.array([self.surface.phrase(spot.target) for spot in spots], np.float32), np.array(states)


class Complexity:
    def __init__(self, inputs: ComplexityInputs, weights: Mapping[str, NDArray[np.float32]]) -> None:
        self._inputs = inputs
        self._weights = weights
        self._model = inputs.model

    def of(self, spots: Sequence[Spot]) -> list[float]:
        if not spots:
            return []
        scores = complexities(self._weights, *self._inputs.of(spots), self._model.lexicon.language.code)
        wordy = (any(map(is_word, spot.target)) for spot in spots)
        return [round(score, 3) * has_words for score, has_words in zip(scores.tolist(), wordy, strict=True)]

    def of_sentence(self, words: tuple[str, ...]) -> dict[int, float]:
        """By index, for the words that can be hard."""
        indexes = [index for index in range(len(words)) if self.can_be_hard(words, index)]
        return dict(zip(indexes, self.of([Spot(words, index, index + 1) for index in indexes]), strict=True))

    def can_be_hard(self, words: tuple[str, ...], index: int) -> bool:
        """Names, numbers and misspellings cannot."""
        return is_word(words[index]) and self.is_spelt_right(words[index]) and not self.is_name(words, index)

    def is_spelt_right(self, word: str) -> bool:
        """Frequency lists hold common misspellings, but those have a far commoner word one slip away."""
        lexicon = self._model.lexicon
        entry = lexicon.entry(word)
        if entry.known or not lexicon.language.has_dictionary:
            return True
        rivals = lexicon.one_edit_away(word.lower()) + lexicon.twins(word, 1)
        return (lexicon.is_well_formed(word) or entry.zipf > 2) and all(
            lexicon.entry(rival).zipf < entry.zipf + 1 for rival in rivals
        )

    def is_name(self, words: tuple[str, ...], index: int) -> bool:
        word, lexicon = words[index], self._model.lexicon
        if lexicon.language.code == "ja":
            return any(kind in part.word_class for part in japanese.morphemes(word) for kind in ("固有名詞", "名詞,数"))
        entry, word_class = lexicon.entry(word), self._model.read(words, "minimal").word_classes[index]
        if word.islower() or word == word.upper() == word.lower():
            return word_class == "NUM" or (word_class in _NEVER_HARD and entry.capital_share > 0.5)
        if lexicon.language.capitalises_nouns or starts_sentence(words, index):
            return word_class in _NEVER_HARD
        return word_class in _NEVER_HARD or entry.capital_share >= 0.5

    def level(self, complexity: float) -> str:
        """An estimate of the level at which a learner knows such a word."""
        return LEVELS[int(np.searchsorted(self._weights["hard.levels"], complexity))]

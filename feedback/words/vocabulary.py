"""The words that may be offered in a language, with their meanings and pieces."""

import fnmatch
import re
import tomllib
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feedback import cache
from feedback.encoder.meaning import CACHE_NAME, MeaningEncoder
from feedback.encoder.pieces import Pieces
from feedback.lexicon.lookup import Lexicon
from feedback.text.tokens import is_word

SIZE = 16_000
MOST_MASKS = 3
LEAST_ZIPF = 2.0
_WORDS_FILE, _MEANINGS_FILE = "words.txt", "meanings.npy"


class Vocabulary:
    def __init__(self, lexicon: Lexicon, pieces: Pieces, encoder: MeaningEncoder) -> None:
        self._lexicon = lexicon
        rude = tomllib.loads(Path(__file__).with_name("rude.toml").read_text(encoding="utf-8"))
        patterns = f"{rude[lexicon.language.code]} {rude['everywhere']}".split()
        self._rude = re.compile("|".join(map(fnmatch.translate, patterns)))

        def build(folder: Path) -> None:
            words = [lexicon.in_usual_case(word) for word in islice(filter(self._is_real, lexicon.commonest()), SIZE)]
            (folder / _WORDS_FILE).write_bytes("\n".join(words).encode())
            meanings = encoder.meanings([pieces.lay_out([word]).ids for word in words])
            np.save(folder / _MEANINGS_FILE, meanings.astype(np.float16))

        folder = cache.built(f"{lexicon.cache_name}-{CACHE_NAME}", f"simpler words in {lexicon.language.name}", build)
        self.words = (folder / _WORDS_FILE).read_bytes().decode().split("\n")
        self.meanings: NDArray[np.float32] = np.load(folder / _MEANINGS_FILE).astype(np.float32)
        split = [pieces.of(word) for word in self.words]
        self.pieces = np.unique([piece for own in split for piece in own])
        self.by_length = []
        """For each number of pieces, the words that have it, and the rows of their pieces in `pieces`."""
        for length in range(1, MOST_MASKS + 1):
            numbers = [number for number, own in enumerate(split) if len(own) == length]
            own_pieces = np.array([split[number] for number in numbers], np.int64).reshape(-1, length)
            self.by_length.append((numbers, np.searchsorted(self.pieces, own_pieces)))

    def may_offer(self, word: str) -> bool:
        lower = word.lower()
        return self._is_real(lower) and not any(map(self._rude.match, (lower, self._lexicon.lemma(word))))

    def _is_real(self, word: str) -> bool:
        entry, language = self._lexicon.entry(word), self._lexicon.language
        is_name = entry.capital_share > 0.5 and not language.capitalises_nouns
        if not language.has_dictionary:
            return is_word(word) and entry.zipf >= LEAST_ZIPF and not word.isascii()
        return is_word(word) and entry.known and entry.lemma_zipf >= LEAST_ZIPF and not is_name

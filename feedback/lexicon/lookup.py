"""Questions about single words, answered from a language's compact lexicon."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import marisa_trie
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA
from safetensors.numpy import load_file

from feedback import cache
from feedback.encoder.files import tables_path
from feedback.languages import Language
from feedback.lexicon import build
from feedback.lexicon.spelling import skeleton
from feedback.lexicon.tables import Tables
from feedback.text.tokens import capitalised, uncapitalised

LONGEST_WORD = 40


class Entry(NamedTuple):
    zipf: float = 0.0
    lemma_zipf: float = 0.0
    """The frequency of the lemma's commonest form."""
    in_dictionary: bool = False
    in_corpus: bool = False
    compound: bool = False
    """Not in the dictionary, but made of parts that are."""
    capital_share: float = 0.5
    """How often the word has a capital inside a sentence."""
    lemma: int = -1

    @property
    def known(self) -> bool:
        """Frequency alone does not count: word lists hold common misspellings."""
        return self.in_dictionary or self.in_corpus

    @property
    def usually_capital(self) -> bool:
        return self.capital_share > 0.8


def cache_name(language: Language, models: Path) -> str:
    made_from = f"1 {version('simplemma')} {version('wordfreq')} {language.sounds_alike}".encode()
    digest = sha256(made_from + tables_path(models, language.code).read_bytes()).hexdigest()
    return f"lexicon-{language.code}-{digest[:12]}"


class Lexicon:
    def __init__(self, language: Language, models: Path) -> None:
        self.language = language
        self.tables = Tables.load(tables_path(models, language.code))
        self.cache_name = cache_name(language, models)
        folder = cache.built(self.cache_name, language.name, lambda to: build.build_lexicon(to, language, self.tables))
        self._trie = marisa_trie.Trie().load(str(folder / build.WORDS_FILE))
        self._columns = load_file(folder / build.COLUMNS_FILE)
        self._searched = (folder / build.SEARCH_FILE).read_bytes().decode().split("\n")
        letters = Counter("".join(self.tables.vocabulary))
        self.alphabet = sorted(letter for letter, count in letters.items() if letter.isalpha() and count >= 20)
        self.entry = lru_cache(maxsize=1 << 15)(self._entry)
        self.one_edit_away = lru_cache(maxsize=1 << 12)(self._one_edit_away)

    def lemma(self, word: str) -> str:
        index = self.entry(word).lemma
        return word.lower() if index < 0 else str(self._trie.restore_key(index))

    def in_usual_case(self, word: str) -> str:
        """The word as it is written inside a sentence; unchanged where that is in doubt."""
        entry = self.entry(word)
        if entry.usually_capital:
            return capitalised(word)
        return uncapitalised(word) if entry.capital_share < 0.5 and not word[1:].isupper() else word

    def forms(self, word: str, limit: int) -> list[str]:
        """Forms of the word's lemma, commonest first."""
        lemmas, lemma = self._columns["paradigm_lemmas"], np.int32(self.entry(word).lemma)
        start, end = lemmas.searchsorted(lemma), lemmas.searchsorted(lemma, "right")
        return self._words(self._columns["paradigm_forms"][start:end][:limit].tolist())

    def is_well_formed(self, word: str) -> bool:
        """Known, or a compound of the kind that its language makes."""
        entry = self.entry(word)
        return entry.known or (entry.compound and (self.language.joins_compounds or "-" in word))

    def commonest(self) -> Iterator[str]:
        return map(self._trie.restore_key, np.argsort(-self._columns["zipf"], kind="stable").tolist())

    def known_beginnings(self, lower: str) -> list[str]:
        return [head for head in self._trie.prefixes(lower[:-1]) if self._is_known(head)]

    def twins(self, word: str, limit: int) -> list[str]:
        """Other words with the same skeleton, commonest first."""
        lower = word.lower()
        keys, key = self._columns["skeleton_keys"], np.uint32(crc32(skeleton(lower, self.language).encode()))
        found = self._columns["skeleton_words"][keys.searchsorted(key) : keys.searchsorted(key, "right")]
        return [twin for twin in self._words(found[: limit + 1].tolist()) if twin != lower][:limit]

    def look_alikes(self, word: str, limit: int) -> list[str]:
        """Common words within a few edits of the word's skeleton, the close and common ones first."""
        bones = skeleton(word.lower(), self.language)
        reach = 1 if len(bones) < 4 else 2 if len(bones) < 8 else 3
        start, end = (bisect_left(self._searched, len(bones) + offset, key=len) for offset in (-2, 3))
        found = process.extract(bones, self._searched[start:end], scorer=OSA.distance, score_cutoff=reach, limit=None)
        indexes = self._columns["search_words"][[start + row for _, _, row in found]]
        costs = np.array([distance for _, distance, _ in found]) - 0.4 * self._columns["zipf"][indexes]
        return self._words(indexes[np.argsort(costs, kind="stable")[:limit]].tolist())

    def _one_edit_away(self, lower: str) -> list[str]:
        if len(lower) > LONGEST_WORD:
            return []
        spellings: set[str] = set()
        for cut in range(len(lower) + 1):
            head, tail, rest = lower[:cut], lower[cut:], lower[cut + 1 :]
            spellings.update((head + rest, head + rest[:1] + tail[:1] + rest[1:]))
            spellings.update([head + letter + after for letter in self.alphabet for after in (tail, rest)])
        found = filter(self._trie.__contains__, spellings - {lower})
        entries = ((self.entry(word), word) for word in found)
        ranked = (
            (-entry.zipf - entry.lemma_zipf / 2, word) for entry, word in entries if entry.known or entry.zipf > 2
        )
        return [word for _, word in sorted(ranked)]

    def _entry(self, word: str) -> Entry:
        lower = word.lower()
        index = self._trie.get(lower)
        if index is None:
            return Entry(compound=self._is_compound(lower))
        sources = int(self._columns["sources"][index])
        lemma = int(self._columns["lemma"][int(word[:1].isupper()), index])
        in_dictionary = bool(sources & ~build.IN_CORPUS)
        return Entry(
            zipf=float(self._columns["zipf"][index]),
            lemma_zipf=float(self._columns["lemma_zipf"][lemma]),
            in_dictionary=in_dictionary,
            in_corpus=bool(sources & build.IN_CORPUS),
            compound=not in_dictionary and self._is_compound(lower),
            capital_share=float(self._columns["capital_share"][index]),
            lemma=lemma,
        )

    def _is_compound(self, lower: str) -> bool:
        if "-" in lower:
            return all(map(self._is_known, lower.split("-")))
        heads = (head for head in self._trie.prefixes(lower) if 3 <= len(head) <= len(lower) - 4)
        return any(self._is_known(head) and self._is_known(lower[len(head) :]) for head in heads)

    def _is_known(self, lower: str) -> bool:
        index = self._trie.get(lower)
        return index is not None and bool(self._columns["sources"][index])

    def _words(self, indexes: list[int]) -> list[str]:
        return [self._trie.restore_key(index) for index in indexes]

"""What makes a word hard in any sentence: rarity, length and build. A change here needs `train heads`."""

import math
from functools import lru_cache
from typing import NamedTuple

import regex

from feedback.encoder.pieces import Pieces
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.spelling import without_accents
from feedback.text import japanese
from feedback.text.tokens import is_word

_SYLLABLE = regex.compile(
    r"[aeiouyæøαεηιουω]+|[аеиоуыэюяіє]|[\u0d85-\u0d96]|[\u0d9a-\u0dc6](?!\u0dca)|(?![ャュョ])\p{Katakana}"
)
_KANJI, _KATAKANA = regex.compile(r"\p{Han}"), regex.compile(r"\p{Katakana}")


class Surface(NamedTuple):
    zipf: float
    lemma_zipf: float
    family_zipf: float
    """Of the rarer part of a compound, or of the word that this one is derived from."""
    learner_zipf: float
    """In the corpora's learner and treebank text, against the general frequency."""
    unlisted: float
    in_dictionary: float
    letters: float
    syllables: float
    pieces: float
    piece_rank: float
    capital: float
    acronym: float
    kanji: float
    katakana: float


class SurfaceReader:
    def __init__(self, lexicon: Lexicon, pieces: Pieces) -> None:
        self._lexicon = lexicon
        self._pieces = pieces
        self._is_japanese = lexicon.language.code == "ja"
        self._corpus_size = sum(counts[0] for counts in lexicon.tables.vocabulary.values()) + 1
        self.of = lru_cache(maxsize=1 << 14)(self._describe)

    def phrase(self, words: tuple[str, ...]) -> list[float]:
        """The rarest word's features, their means over all words, and how many those are."""
        described = [self.of(word) for word in words if is_word(word)] or [self.of(words[0])]
        rarest = min(described, key=lambda item: item.zipf + item.lemma_zipf)
        means = [sum(column) / len(described) for column in zip(*described, strict=True)]
        return [*rarest, means[0] - rarest.zipf, means[1] - rarest.lemma_zipf, math.log(len(described))]

    def _describe(self, word: str) -> Surface:
        lexicon, lower = self._lexicon, word.lower()
        entry, pieces = lexicon.entry(word), self._pieces.of(word)
        lemma_zipf, sounds = max(entry.lemma_zipf, entry.zipf), without_accents(lower)
        if self._is_japanese:
            lemma_zipf = max(lemma_zipf, lexicon.entry(japanese.lemma(word)).zipf)
            sounds = "".join(part.reading for part in japanese.morphemes(word))
        uses = max(lexicon.tables.vocabulary.get(form, [0])[0] for form in (lower, lexicon.lemma(word)))
        expected = self._corpus_size * 10 ** (lemma_zipf - 9)
        return Surface(
            zipf=(entry.zipf or max(lemma_zipf - 2, 1)) - 4,
            lemma_zipf=(lemma_zipf or 1) - 4,
            family_zipf=max(self._family_zipf(lower) - max(lemma_zipf, 1), 0),
            learner_zipf=math.log10((uses + 2) / (expected + 2)),
            unlisted=not entry.zipf,
            in_dictionary=entry.in_dictionary,
            letters=math.log(len(word) / 6),
            syllables=min(len(_SYLLABLE.findall(sounds)), 7) / 3 - 1,
            pieces=math.log(len(pieces)),
            piece_rank=math.log10(max(pieces) + 10) - 4,
            capital=word[:1].isupper() and not lexicon.language.capitalises_nouns and entry.capital_share >= 0.5,
            acronym=len(word) > 1 and word.isupper(),
            kanji=len(_KANJI.findall(word)) / 2,
            katakana=bool(_KATAKANA.search(word)),
        )

    def _family_zipf(self, lower: str) -> float:
        entry = self._lexicon.entry
        if self._is_japanese:
            return min((entry(character).zipf for character in _KANJI.findall(lower)), default=0)
        found = [0.0]
        for head in self._lexicon.known_beginnings(lower):
            rest = lower[len(head) :].lstrip("-")
            if len(head) >= 4 and (len(rest) <= 3 or entry(rest).known):
                found.append(min(entry(head).lemma_zipf, entry(rest).lemma_zipf if len(rest) > 3 else 9))
        return max(found)

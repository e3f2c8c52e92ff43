"""Gathers the words that might replace a target, and describes each by what is cheap to know."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Prefix

from feedback.correct.builtin.model import LanguageModel
from feedback.correct.guard import are_opposites
from feedback.encoder.meaning import MeaningEncoder
from feedback.encoder.runtime import Encoder
from feedback.explain.forms import Forms
from feedback.explain.tagging import BuiltinTagger, TaggedWord
from feedback.lexicon.spelling import without_accents
from feedback.text.tokens import cased_like, is_word, words_of
from feedback.words.inflection import Inflector
from feedback.words.masked import Guesses, MaskedModel, pieces_of
from feedback.words.spots import Spot
from feedback.words.surface import SurfaceReader
from feedback.words.thesaurus import Thesaurus
from feedback.words.vocabulary import Vocabulary

FROM_MASKS, BY_MEANING, FROM_THESAURUS, AT_TWO_STEPS = (60, 24, 8), 50, 70, 40
SAME_MEANING = 0.88


@dataclass(frozen=True)
class Candidates:
    texts: list[str]
    features: NDArray[np.float32]
    vouched_for: list[bool]
    """By a thesaurus, or by a meaning so close that it cannot be the opposite."""


class CandidateSource:
    def __init__(
        self, model: LanguageModel, encoder: Encoder, meaning: MeaningEncoder, surface: SurfaceReader, forms: Forms
    ) -> None:
        self._model = model
        self._lexicon = model.lexicon
        self._pieces = encoder.pieces
        self._meaning = meaning
        self._surface = surface
        self._inflector = Inflector(model.lexicon, forms)
        self._thesaurus = Thesaurus(model.lexicon.language.code)
        self._vocabulary = Vocabulary(model.lexicon, encoder.pieces, meaning)
        self._rows = {word: row for row, word in enumerate(self._vocabulary.words)}
        self.masked = MaskedModel(encoder, self._vocabulary)

    def find(self, spot: Spot, suggested: Sequence[str] = ()) -> Candidates:
        """`suggested` are a chat model's, which come inflected."""
        language, thesaurus = self._lexicon.language, self._thesaurus
        original, guesses = self._head(spot), self.masked.guesses(spot)
        lemma = self._inflector.lemma(original.text)
        own = {lemma, original.lower}
        listed = [word for key in sorted(own) for word in thesaurus.listed(key)]
        listing = {word for key in own for word in thesaurus.listing(key)}
        linked = {*listed, *listing}
        shared = Counter(word for link in sorted(linked) for word in sorted(thesaurus.linked(link)))
        meaning = self._meanings([language.joined(spot.target)])[0]
        nearest = np.argsort(-(self._vocabulary.meanings @ meaning))[:BY_MEANING]
        gathered = [
            *self.masked.likeliest(guesses, FROM_MASKS),
            *(self._vocabulary.words[row] for row in nearest),
            *sorted(linked, key=lambda word: (-self._lexicon.entry(word).lemma_zipf, word))[:FROM_THESAURUS],
            *(word for word, _ in shared.most_common(AT_TWO_STEPS)),
        ]
        texts = self._inflected(gathered, original, guesses)
        texts |= {text: self._inflector.lemma(text) for text in self._usable(suggested, original)}
        texts = {text: own for text, own in texts.items() if not self._is_barred(text, own, original, lemma, spot)}
        if not texts:
            return Candidates([], np.zeros((0, 0), np.float32), [])
        closeness = self._meanings(texts) @ meaning
        before = self._surface.phrase(spot.target)
        rows = []
        for (text, own_lemma), close in zip(texts.items(), closeness.tolist(), strict=True):
            words, keys = tuple(words_of(text, language)), {own_lemma, text.lower()}
            pieces, after = pieces_of(words, self._pieces), self._surface.phrase(words)
            place = min((listed.index(key) for key in keys if key in listed), default=None)
            whole, *firsts = self.masked.fit(guesses, pieces)
            rows.append(
                [
                    *(whole / 5 / len(pieces[:3]), whole / 5, *(first / 5 for first in firsts)),
                    *(len(pieces) == 1, len(pieces) == 2, firsts[0] / 5 * (len(pieces) == 1)),
                    *(2 * close, -math.log(1.02 - close)),
                    *(place is not None, 0 if place is None else 1 / math.sqrt(1 + place), bool(keys & listing)),
                    math.log1p(max(shared[key] for key in keys)) / 2,
                    bool(keys & linked) / math.sqrt(1 + len(linked)),
                    math.log1p(len(thesaurus.linked(own_lemma))) / 3,
                    *(after[0], after[1], after[1] ** 2 / 2, after[3], min(after[1] - before[1], 0), after[6]),
                    Indel.normalized_similarity(own_lemma, lemma),
                    Prefix.similarity(own_lemma, lemma) >= 4,
                    text[-2:] == original.text[-2:],
                    (own_lemma == text.lower()) == (lemma == original.lower),
                ]
            )
        vouched_for = [
            bool({own_lemma, text.lower()} & linked) or close > SAME_MEANING
            for (text, own_lemma), close in zip(texts.items(), closeness.tolist(), strict=True)
        ]
        return Candidates(list(texts), np.array(rows, np.float32), vouched_for)

    def _head(self, spot: Spot) -> TaggedWord:
        """The word whose form a substitute takes. A Japanese phrase is one word with its endings."""
        tagged = BuiltinTagger(self._model).tag(spot.words)[spot.start : spot.end]
        if self._lexicon.language.code == "ja":
            return replace(tagged[0], text="".join(spot.target))
        verbs = [word for word in tagged if word.word_class == "VERB"]
        head = (verbs or [word for word in tagged if word.word_class == "NOUN"][-1:] or tagged[-1:])[0]
        keeps_case = head is tagged[0] or self._lexicon.language.capitalises_nouns
        return head if keeps_case else replace(head, text=cased_like(head.lower, tagged[0].text))

    def _inflected(self, words: Iterable[str], original: TaggedWord, guesses: Guesses) -> dict[str, str]:
        """Each form with its lemma."""
        fit = cache(partial(self._first_piece_fit, guesses, original.text))
        by_lemma: dict[str, str] = {}
        for word in filter(self._vocabulary.may_offer, words):
            by_lemma.setdefault(self._inflector.lemma(word), word)
        forms = {self._inflector.like(word, original, fit): lemma for lemma, word in by_lemma.items()}
        return {form: lemma for form, lemma in forms.items() if form and self._is_offerable(form)}

    def _first_piece_fit(self, guesses: Guesses, model: str, word: str) -> float:
        return self.masked.fit(guesses, self._pieces.of(cased_like(word, model)))[0]

    def _usable(self, suggested: Sequence[str], original: TaggedWord) -> list[str]:
        nouns = self._lexicon.language.capitalises_nouns and original.word_class == "NOUN"
        cased = (text if nouns else cased_like(text.lower(), original.text) for text in suggested)
        return list(filter(self._is_offerable, cased))

    def _is_offerable(self, text: str) -> bool:
        words = words_of(text, self._lexicon.language)
        return 0 < len(words) <= 4 and all(map(self._vocabulary.may_offer, words))

    def _is_barred(self, text: str, own_lemma: str, original: TaggedWord, lemma: str, spot: Spot) -> bool:
        """The word itself, a piece of the phrase, a word that stands beside it, or its negation."""
        language = self._lexicon.language
        near = {without_accents(word.lower()) for word in spot.within(1).words if is_word(word)}
        pairs = ((own_lemma, lemma), (text.lower(), original.lower))
        return (
            own_lemma == lemma
            or without_accents(text.lower()) in near
            or text.lower() in language.negations.split()
            or any(are_opposites(one, other, language) for one, other in pairs)
        )

    def _meanings(self, texts: Iterable[str]) -> NDArray[np.float32]:
        language, texts = self._lexicon.language, [self._lexicon.in_usual_case(text) for text in texts]
        new = [text for text in texts if text not in self._rows]
        found = self._meaning.meanings([self._pieces.lay_out(words_of(text, language)).ids for text in new])
        fresh = dict(zip(new, found, strict=True))
        return np.array(
            [fresh[text] if text in fresh else self._vocabulary.meanings[self._rows[text]] for text in texts]
        )

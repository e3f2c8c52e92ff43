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


@dataclass(frozen=True)
class _Target:
    """What each candidate is compared with."""

    spot: Spot
    head: TaggedWord
    lemma: str
    guesses: Guesses
    meaning: NDArray[np.float32]
    surface: Sequence[float]
    listed: list[str]
    """The thesaurus's synonyms of it, in its order."""
    listing: set[str]
    """The words that have it as a synonym."""
    linked: set[str]
    two_steps_away: Counter[str]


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
        target = self._target(spot)
        texts = self._inflected(self._gather(target), target.head, target.guesses)
        texts |= {text: self._inflector.lemma(text) for text in self._usable(suggested, target.head)}
        texts = {text: lemma for text, lemma in texts.items() if not self._is_barred(text, lemma, target)}
        if not texts:
            return Candidates([], np.zeros((0, 0), np.float32), [])
        found = list(zip(texts, texts.values(), (self._meanings(texts) @ target.meaning).tolist(), strict=True))
        vouched_for = [
            bool({lemma, text.lower()} & target.linked) or closeness > SAME_MEANING for text, lemma, closeness in found
        ]
        return Candidates(
            list(texts), np.array([self._describe(target, *own) for own in found], np.float32), vouched_for
        )

    def _target(self, spot: Spot) -> _Target:
        head, thesaurus = self._head(spot), self._thesaurus
        lemma = self._inflector.lemma(head.text)
        keys = sorted({lemma, head.lower})
        listed = [word for key in keys for word in thesaurus.listed(key)]
        listing = {word for key in keys for word in thesaurus.listing(key)}
        linked = {*listed, *listing}
        return _Target(
            spot=spot,
            head=head,
            lemma=lemma,
            guesses=self.masked.guesses(spot),
            meaning=self._meanings([self._lexicon.language.joined(spot.target)])[0],
            surface=self._surface.phrase(spot.target),
            listed=listed,
            listing=listing,
            linked=linked,
            two_steps_away=Counter(word for link in sorted(linked) for word in sorted(thesaurus.linked(link))),
        )

    def _gather(self, target: _Target) -> list[str]:
        nearest = np.argsort(-(self._vocabulary.meanings @ target.meaning))[:BY_MEANING]
        return [
            *self.masked.likeliest(target.guesses, FROM_MASKS),
            *(self._vocabulary.words[row] for row in nearest),
            *sorted(target.linked, key=lambda word: (-self._lexicon.entry(word).lemma_zipf, word))[:FROM_THESAURUS],
            *(word for word, _ in target.two_steps_away.most_common(AT_TWO_STEPS)),
        ]

    def _describe(self, target: _Target, text: str, lemma: str, closeness: float) -> list[float]:
        words, keys = tuple(words_of(text, self._lexicon.language)), {lemma, text.lower()}
        pieces, after = pieces_of(words, self._pieces), self._surface.phrase(words)
        place = min((target.listed.index(key) for key in keys if key in target.listed), default=None)
        whole, *firsts = self.masked.fit(target.guesses, pieces)
        return [
            *(whole / 5 / len(pieces[:3]), whole / 5, *(first / 5 for first in firsts)),
            *(len(pieces) == 1, len(pieces) == 2, firsts[0] / 5 * (len(pieces) == 1)),
            *(2 * closeness, -math.log(1.02 - closeness)),
            *(place is not None, 0 if place is None else 1 / math.sqrt(1 + place), bool(keys & target.listing)),
            math.log1p(max(target.two_steps_away[key] for key in keys)) / 2,
            bool(keys & target.linked) / math.sqrt(1 + len(target.linked)),
            math.log1p(len(self._thesaurus.linked(lemma))) / 3,
            *(after[0], after[1], after[1] ** 2 / 2, after[3], min(after[1] - target.surface[1], 0), after[6]),
            Indel.normalized_similarity(lemma, target.lemma),
            Prefix.similarity(lemma, target.lemma) >= 4,
            text[-2:] == target.head.text[-2:],
            (lemma == text.lower()) == (target.lemma == target.head.lower),
        ]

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

    def _is_barred(self, text: str, lemma: str, target: _Target) -> bool:
        """The word itself, a piece of the phrase, a word that stands beside it, or its negation."""
        language = self._lexicon.language
        near = {without_accents(word.lower()) for word in target.spot.within(1).words if is_word(word)}
        pairs = ((lemma, target.lemma), (text.lower(), target.head.lower))
        return (
            lemma == target.lemma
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

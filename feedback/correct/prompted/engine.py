"""Joins a chat model's corrections with the built-in model's."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from feedback.chat.protocol import ChatFailure, ChatModel
from feedback.correct.answers import corrected_words
from feedback.correct.builtin.engine import BuiltinCorrector
from feedback.correct.builtin.support import Support, weigh
from feedback.correct.guard import Guard
from feedback.correct.prompted.prompts import correction_prompt
from feedback.correct.protocol import Correction, NeedsStandIn
from feedback.correct.regions import regional_spelling
from feedback.edits import Span
from feedback.encoder.pieces import gap_site
from feedback.languages import Language
from feedback.text.sentences import Sentence

SURELY_RIGHT = -1.0
"""In minimal style a sentence is not sent if the detector's highest logit is below this."""
LEAST_CONFIDENCE = {"minimal": 0.6, "fluency": 0.05}
"""In a sentence that has errors. One that is surely right is open to any rewording that the guard allows."""
_WEIGHTS = {
    "doubt_before": 0.38,
    "doubt_after": -0.02,
    "doubt_beside": -0.14,
    "probability": 0.51,
    "words_changed": -0.42,
}
_BIAS = -0.49
"""A logistic model of whether a chat model's edit is an annotator's: see docs/engines.md."""


class _Offer(NamedTuple):
    start: int
    end: int
    new: tuple[str, ...]
    confidence: float

    @property
    def change(self) -> tuple[int, int, tuple[str, ...]]:
        return self.start, self.end, self.new

    def reaches(self, other: "_Offer", slack: int = 0) -> bool:
        return self.start <= other.end + slack and other.start <= self.end + slack


class PromptedCorrector:
    def __init__(self, chat: ChatModel, builtin: BuiltinCorrector) -> None:
        self.name = chat.engine
        self._builtin = builtin
        self._reply = lru_cache(maxsize=1 << 12)(chat.reply)

    def correct(self, sentence: Sentence, language: Language, style: str) -> Correction:
        model, words = self._builtin.model(language), sentence.words
        own = self._builtin.correct(sentence.alone(), language, style)
        surely_right = max(model.read(words, "minimal").doubts) < SURELY_RIGHT
        if style == "minimal" and surely_right:
            return own
        least = 0 if surely_right else LEAST_CONFIDENCE[style]
        offers = _surer(
            [_offer(span, own.words, own.confidence(span) or 1) for span in model.spans(words, own.words)],
            [offer for offer in self._offers(sentence, language, style) if offer.confidence >= least],
        )
        corrected = list(words)
        for offer in sorted(offers, reverse=True):
            corrected[offer.start : offer.end] = offer.new
        return Correction(
            tuple(corrected), {gap_site(offer.start) + (offer.end > offer.start): offer.confidence for offer in offers}
        )

    def _offers(self, sentence: Sentence, language: Language, style: str) -> Iterator[_Offer]:
        """The chat model's edits, less those that the guard refuses and those that may depend on them."""
        model, words = self._builtin.model(language), sentence.words
        try:
            reply = self._reply(correction_prompt(sentence.text, language, style, *sentence.neighbours))
        except ChatFailure as failure:
            raise NeedsStandIn(str(failure)) from failure
        answer = corrected_words(reply, words, language, style)
        answer = regional_spelling(language, model.lexicon, words).for_writer(answer)
        guard, reading = Guard(sentence, language, model.lexicon), model.read(words, "minimal")
        offers = {span: _offer(span, answer, 0) for span in model.spans(words, answer)}
        refused = [offer for offer in offers.values() if not guard.allows(reading, offer.start, offer.end, offer.new)]
        for span, offer in offers.items():
            if not any(offer.reaches(other, slack=1) for other in refused):
                yield offer._replace(confidence=_confidence(weigh(model, words, answer, span)))


def _surer(ours: list[_Offer], theirs: list[_Offer]) -> list[_Offer]:
    """Two models' edits that touch may be two cures for one fault, so they compete. One model's edits do not."""
    by_model = [{offer.change for offer in offers} for offers in (ours, theirs)]

    def compete(one: _Offer, other: _Offer) -> bool:
        of_one_model = any({one.change, other.change} <= changes for changes in by_model)
        return one.change == other.change or (one.reaches(other) and not of_one_model)

    kept: list[_Offer] = []
    for offer in sorted([*ours, *theirs], key=lambda offer: -offer.confidence):
        if not any(compete(offer, other) for other in kept):
            kept.append(offer)
    return kept


def _offer(span: Span, corrected: tuple[str, ...], confidence: float) -> _Offer:
    return _Offer(span.start, span.end, corrected[span.new_start : span.new_end], confidence)


def _confidence(support: Support) -> float:
    return 1 / (1 + math.exp(-_BIAS - sum(weight * getattr(support, name) for name, weight in _WEIGHTS.items())))

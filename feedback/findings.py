"""What there is to say about one sentence, by the indexes of its words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from feedback.correct.builtin.engine import BuiltinCorrector
from feedback.correct.guard import Guard
from feedback.correct.protocol import Correction, Corrector, NotChecked
from feedback.correct.regions import regional_spelling
from feedback.edits import Span
from feedback.explain.diagnosis import Diagnoser
from feedback.explain.reasons import Reason
from feedback.languages import Language
from feedback.results import Kind
from feedback.text.identify import other_language
from feedback.text.sentences import Sentence
from feedback.text.tokens import is_word

SENTENCES_REMEMBERED = 1 << 14


@dataclass(frozen=True)
class WordEdit:
    start: int
    end: int
    new: tuple[str, ...]
    type: str
    topic: str
    reason: Reason
    confidence: float
    kind: Kind = "error"

    @property
    def change(self) -> tuple[int, int, tuple[str, ...]]:
        return self.start, self.end, self.new

    def clashes_with(self, other: "WordEdit") -> bool:
        """Insertions and deletions share a space with their neighbours, so they clash by touching."""
        reach = any(edit.start == edit.end or not edit.new for edit in (self, other))
        return self.start < other.end + reach and other.start < self.end + reach

    def replaces(self, index: int) -> bool:
        return self.start <= index < self.end

    def covers(self, index: int) -> bool:
        """The detector marks the word after a missing one, so an insertion covers that word."""
        return self.start <= index < max(self.end, self.start + 1)


class SentenceChecker:
    """Remembers its answers, so that a text that is being edited costs only its changed sentences."""

    def __init__(self, builtin: BuiltinCorrector, corrector: Corrector, diagnoser: Diagnoser) -> None:
        self._diagnoser = diagnoser
        self._builtin = builtin
        self._corrector = corrector
        self._edits = lru_cache(maxsize=SENTENCES_REMEMBERED)(self._find_edits)
        self.doubts = lru_cache(maxsize=SENTENCES_REMEMBERED)(self._find_doubts)

    def edits(self, sentence: Sentence, language: Language, style: str) -> list[WordEdit]:
        """Another style keeps each minimal edit that it does not go beyond. Its own edits have the kind `style`."""
        errors = self._edits(sentence, language, "minimal")
        if style == "minimal":
            return errors
        minimal = {edit.change for edit in errors}
        own = [
            replace(edit, kind="style", topic="style", reason=Reason())
            for edit in self._edits(sentence, language, style)
            if edit.change not in minimal
        ]
        kept = [edit for edit in errors if not any(map(edit.clashes_with, own))]
        return sorted([*kept, *own], key=lambda edit: edit.change)

    def _find_edits(self, sentence: Sentence, language: Language, style: str) -> list[WordEdit]:
        self._require_language(sentence, language)
        model = self._builtin.model(language)
        guard = Guard(sentence, language, model.lexicon)
        correction = self._corrector.correct(sentence, language, style)
        words = correction.words
        if words == sentence.words:
            return []
        if not words:
            raise NotChecked("The corrector gave no answer for this sentence.")
        reading = model.read(sentence.words, "minimal")
        spans = [
            span
            for span in model.spans(sentence.words, words)
            if guard.allows(reading, span.start, span.end, words[span.new_start : span.new_end])
        ]
        diagnoses = self._diagnoser.diagnose(sentence.words, words, spans, language)
        edits = [
            WordEdit(
                span.start,
                span.end,
                words[span.new_start : span.new_end],
                *label,
                reason,
                _confidence(correction, span, reading.error_probabilities),
            )
            for span, (label, reason) in zip(spans, diagnoses, strict=True)
        ]
        return list(_in_capitals(edits, sentence.words)) if sentence.in_capitals else edits

    def _find_doubts(self, sentence: Sentence, language: Language) -> dict[int, float]:
        """The words that the detector doubts, with its probability."""
        model = self._builtin.model(language)
        guard = Guard(sentence, language, model.lexicon)
        least = self._builtin.calibration[language.code].flag
        words = regional_spelling(language, model.lexicon, sentence.words).for_model(sentence.words)
        return {
            index: round(probability, 3)
            for index, probability in enumerate(model.read(words, "minimal").error_probabilities)
            if probability >= least and is_word(words[index]) and not guard.is_protected(words, index)
            if not (index == 0 and words[0].islower() and not sentence.needs_capital)
        }

    def _require_language(self, sentence: Sentence, language: Language) -> None:
        """Correcting a sentence of another language would only garble it."""
        words = [word for word in sentence.words if is_word(word)]
        entry = self._builtin.model(language).lexicon.entry
        strange = len(words) >= 4 and sum(entry(word).in_corpus for word in words) < len(words) / 2
        mostly_names = sum(word[0].isupper() for word in words) > len(words) * 2 / 3
        if strange and not mostly_names and (other := other_language(" ".join(words), language)):
            raise NotChecked(f"This does not look like {language.name} (it may be {other}).")


def _in_capitals(edits: list[WordEdit], words: tuple[str, ...]) -> Iterator[WordEdit]:
    for edit in edits:
        new = tuple(word.upper() if is_word(word) else word for word in edit.new)
        if " ".join(new).upper() != " ".join(words[edit.start : edit.end]).upper():
            yield replace(edit, new=new)


def _confidence(correction: Correction, span: Span, detected: list[float]) -> float:
    """The corrector's own or, where it gives none, the detector's probability."""
    return round(correction.confidence(span) or max(detected[span.start : span.end + 1] or detected[-1:]), 3)

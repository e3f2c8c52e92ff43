"""Tags a sentence and its correction, and says of each edit what it is and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from feedback.correct.builtin.engine import BuiltinCorrector
from feedback.edits import Span
from feedback.errors import GreenpenError
from feedback.explain.classify import Classifier, Label
from feedback.explain.forms import Forms
from feedback.explain.reasons import Reason, find_reason
from feedback.explain.tagging import TAGGERS, BuiltinTagger, Tagger, UDPipeTagger
from feedback.languages import Language


@dataclass(frozen=True)
class TaggerChoice:
    name: str = "dictionary"
    udpipe_model: Path | None = None

    def __post_init__(self) -> None:
        if self.name not in TAGGERS:
            raise GreenpenError(f"There is no tagger {self.name!r}: choose {' or '.join(TAGGERS)}.")
        if self.udpipe_model and self.name != "udpipe":
            raise GreenpenError("--udpipe-model is for --tagger udpipe: give both.")


class Diagnoser:
    def __init__(self, builtin: BuiltinCorrector, choice: TaggerChoice) -> None:
        self._builtin = builtin
        self._choice = choice
        self._tools = lru_cache(maxsize=None)(self._load)

    def diagnose(
        self, words: Sequence[str], corrected: Sequence[str], spans: Sequence[Span], language: Language
    ) -> list[tuple[Label, Reason]]:
        tagger, classifier = self._tools(language)
        source, target = tagger.tag(words), tagger.tag(corrected)
        labels = [classifier.classify(source, target, span) for span in spans]
        return [
            (label, find_reason(label, source, target, span, language))
            for label, span in zip(labels, spans, strict=True)
        ]

    def _load(self, language: Language) -> tuple[Tagger, Classifier]:
        model, choice = self._builtin.model(language), self._choice
        tagger = UDPipeTagger(language, choice.udpipe_model) if choice.name == "udpipe" else BuiltinTagger(model)
        return tagger, Classifier(model.lexicon, Forms(self._builtin.files.folder, language.code))

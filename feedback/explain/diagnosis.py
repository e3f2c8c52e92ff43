"""Tags a sentence and its correction, and says of each edit what it is and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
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
        self._forms = cache(partial(Forms, builtin.files.folder))
        self._udpipe = cache(partial(UDPipeTagger, model=choice.udpipe_model))

    def diagnose(
        self, words: Sequence[str], corrected: Sequence[str], spans: Sequence[Span], language: Language
    ) -> list[tuple[Label, Reason]]:
        model = self._builtin.model(language)
        tagger: Tagger = self._udpipe(language) if self._choice.name == "udpipe" else BuiltinTagger(model)
        classifier = Classifier(model.lexicon, self._forms(language.code))
        source, target = tagger.tag(words), tagger.tag(corrected)
        labels = [classifier.classify(source, target, span) for span in spans]
        return [
            (label, find_reason(label, source, target, span, language))
            for label, span in zip(labels, spans, strict=True)
        ]

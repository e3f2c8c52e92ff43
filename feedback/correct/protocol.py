"""What every corrector takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from feedback.languages import Language
from feedback.text.sentences import Sentence


@dataclass(frozen=True)
class Correction:
    words: tuple[str, ...]
    """The corrected sentence, in the same normalised view as `Sentence.words`."""
    confidences: Mapping[int, float] = field(default_factory=dict)
    """The corrector's probability for its change at a site of the given sentence, where it has one."""


class NotChecked(Exception):
    """The corrector could not do this sentence. The message is shown to the user as the reason."""


class Corrector(Protocol):
    """Is called from several threads at once."""

    name: str

    def correct(self, sentence: Sentence, language: Language, style: str) -> Correction: ...

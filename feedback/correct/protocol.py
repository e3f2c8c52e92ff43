"""What every corrector takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from feedback.edits import Span
from feedback.encoder.pieces import gap_site
from feedback.languages import Language
from feedback.text.sentences import Sentence


@dataclass(frozen=True)
class Correction:
    words: tuple[str, ...]
    """The corrected sentence, in the same normalised view as `Sentence.words`."""
    confidences: Mapping[int, float] = field(default_factory=dict)
    """The corrector's probability for its change at a site of the given sentence, where it has one."""

    def confidence(self, span: Span) -> float | None:
        """That of the weakest change in an edit."""
        sites = range(gap_site(span.start), gap_site(span.end) + 1)
        return min((value for site, value in self.confidences.items() if site in sites), default=None)


class NotChecked(Exception):
    """The corrector could not do this sentence. The message is shown to the user as the reason."""


class NeedsStandIn(Exception):
    """The corrector has no answer to trust, so the built-in one should answer. The message is shown as the reason."""


class Corrector(Protocol):
    """Is called from several threads at once."""

    name: str

    def correct(self, sentence: Sentence, language: Language, style: str) -> Correction: ...

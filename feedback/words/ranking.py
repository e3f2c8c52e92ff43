"""Orders the candidates, and keeps back those that could mislead a learner."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feedback.encoder.heads import Array
from feedback.languages import Language
from feedback.words.candidates import Candidates
from feedback.words.complexity import complexities

TRIED, OFFERED = 18, 10
LEAST_VOUCHED, LEAST_OTHER = -2.5, -1.5
"""The logit that a candidate needs if it is vouched for, and if not."""
VOUCHED_BEHIND, OTHER_BEHIND = 4.0, 1.5
"""How far behind the best each may be."""
OPPOSED = -2.9
"""A candidate that is not vouched for is an opposite if its log-probability in a contrast, less its logit, is more."""
AS_HARD = 0.02
"""Scores this close are a tie, which the commoner word wins."""


def shortlist(ranker: NDArray[np.float32], found: Candidates, bonus: Array = 0) -> list[int]:
    return list(np.argsort(-_logits(ranker, found.features) - bonus, kind="stable")[:TRIED].tolist())


@dataclass(frozen=True)
class Shortlist:
    language: Language
    texts: list[str]
    features: NDArray[np.float32]
    vouched_for: list[bool]
    contrasts: list[float]
    surface: NDArray[np.float32]
    """What the complexity head reads, of the original and then of each text."""
    states: NDArray[np.float32]

    def offered(
        self, weights: Mapping[str, NDArray[np.float32]], ranker: NDArray[np.float32], bonus: Array = 0
    ) -> tuple[str, ...]:
        logits = _logits(ranker, self.features) + bonus
        before, *after = complexities(weights, self.surface, self.states, self.language.code)
        commoner = self.surface[1:, 0] > self.surface[0, 0]
        simpler = after <= before + AS_HARD * commoner
        trusted = (logits >= max(LEAST_OTHER, logits.max() - OTHER_BEHIND)) & (self.contrasts - logits < OPPOSED)
        sound = np.where(self.vouched_for, logits >= max(LEAST_VOUCHED, logits.max() - VOUCHED_BEHIND), trusted)
        return tuple(self.texts[row] for row in np.argsort(-logits, kind="stable") if simpler[row] and sound[row])[
            :OFFERED
        ]


def _logits(ranker: NDArray[np.float32], features: NDArray[np.float32]) -> NDArray[np.float32]:
    """The last weight is the bias."""
    return np.asarray(features @ ranker[:-1] + ranker[-1])

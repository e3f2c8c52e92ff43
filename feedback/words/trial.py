"""Tries the best candidates in the sentence, and describes what that does to it."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feedback.correct.builtin.model import LanguageModel
from feedback.encoder.meaning import MeaningEncoder, unit
from feedback.encoder.pieces import Pieces, gap_site
from feedback.text.tokens import words_of
from feedback.words.spots import Spot

REACH = 6
"""Words of context on each side. Each costs a pass through two encoders for every candidate."""


@dataclass(frozen=True)
class Trial:
    model: LanguageModel
    pieces: Pieces
    meaning: MeaningEncoder
    pool: Executor

    def spots(self, spot: Spot, texts: Sequence[str]) -> list[Spot]:
        """The original, then each text in its place."""
        near = spot.within(REACH)
        return [near, *(near.holding(tuple(words_of(text, self.model.lexicon.language))) for text in texts)]

    def features(self, spots: Sequence[Spot]) -> NDArray[np.float32]:
        readings = self.pool.map(lambda spot: self.model.read(spot.words, "minimal"), spots)
        layouts = [self.pieces.lay_out(spot.words) for spot in spots]
        meanings = self.meaning.states([layout.ids for layout in layouts])
        vectors, doubts, classes = [], [], []
        for spot, reading, layout, states in zip(spots, readings, layouts, meanings, strict=True):
            by_word = reading.detection.states.reshape(len(spot.words) + 1, 3, -1)[:, :2].mean(1)
            own = states[layout.first[spot.start] : layout.first[spot.end]].mean(0)
            around = np.concatenate([by_word[max(spot.start - 1, 0) : spot.start], by_word[spot.end : spot.end + 1]])
            parts = (states.mean(0), own, own - states.mean(0), by_word[spot.start : spot.end].mean(0), around.ravel())
            vectors.append([unit(part + 1e-6) for part in parts])
            low, high = gap_site(spot.start), gap_site(spot.end)
            doubts.append([max(reading.doubts[low + 1 : high]), max(reading.doubts[max(low - 3, 0) : high + 4])])
            classes.append({name: tag for name, (tag, _) in reading.best_tags[spot.end - 1].items()})
        # What the likely candidates have in common is closer to the sense here than the original alone is.
        centres = [unit(np.mean([own[part] for own in vectors], axis=0)) for part in (2, 3)]
        rows = []
        for own_vectors, own_doubts, tags in zip(vectors[1:], doubts[1:], classes[1:], strict=True):
            close = [float(one @ other) for one, other in zip(own_vectors, vectors[0], strict=True)]
            rows.append(
                [
                    *(-math.log(1.001 - value) / 2 for value in close),
                    *(2 * value for value in close[1:4]),
                    *((doubt - before) / 3 for doubt, before in zip(own_doubts, doubts[0], strict=True)),
                    *(2 * float(own @ centre) for own, centre in zip(own_vectors[2:4], centres, strict=True)),
                    tags["UPOS"] == classes[0]["UPOS"],
                    sum(tags[name] != classes[0][name] for name in tags) / 2,
                ]
            )
        return np.array(rows, np.float32)

"""Makes `words.safetensors`, and measures it on what it was not fitted to."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save

from feedback.evaluate.corpora import DataFolder, language_of, third_of
from feedback.evaluate.words import complexity_scores, frequency_baseline, substitute_scores
from feedback.quality import WORD_SCORES_FILE
from feedback.review import Reviewer
from feedback.train.words.difficulty import Weights, describe, fit_difficulty, read_rated
from feedback.train.words.ranker import Case, fit_ranker, gather, try_out
from feedback.words.analyst import WORDS_FILE
from feedback.words.ranking import Shortlist

THIRDS = range(3)

_log = logging.getLogger(__name__)

Scores = dict[str, dict[str, Any]]


class WordFitter:
    """A set with only a dev file is cut in thirds by sentence, and each is scored by a fit that left it out.

    The fit that is kept leaves out the first third.
    """

    def __init__(self, models: Path, data: DataFolder) -> None:
        reviewer = Reviewer("builtin", models)
        self._builtin, self._analyst, self._data = reviewer.builtin, reviewer.analyst, data
        self._dev = {
            name: items
            for name, items in data.lexical("dev").items()
            if self._builtin.files.has_language(language_of(name).code)
        }

    def run(self) -> None:
        rated = read_rated(self._data, self._builtin, self._analyst)
        with_substitutes = {name: items for name, items in self._dev.items() if all(item.substitutes for item in items)}
        if not rated or not with_substitutes:
            _log.info("The data folder lacks rated words or substitutes, so this model gets no hard words.")
            return
        fits = [fit_difficulty(rated, third) for third in THIRDS]
        scores = {"complexity": self._measure_complexity(fits)}
        cases = gather(with_substitutes, self._analyst)
        firsts = [fit_ranker(cases, third) for third in THIRDS]
        tried = try_out(cases, firsts, self._analyst)
        seconds = [fit_ranker(tried, third) for third in THIRDS]
        scores["substitutes"] = self._measure_substitutes(tried, fits, seconds)
        weights = fits[0] | {"rank.first": firsts[0], "rank.second": seconds[0]}
        files = self._builtin.files
        about = {"adapter": files.adapter_hash}
        (files.folder / WORDS_FILE).write_bytes(save(weights, metadata={"about": json.dumps(about)}))
        (files.folder / WORD_SCORES_FILE).write_text(json.dumps(about | scores, indent=1) + "\n")

    def _measure_complexity(self, fits: Sequence[Weights]) -> Scores:
        scores, training = {}, self._data.lexical("train")
        for name, items in self._dev.items():
            if any(item.complexity is None for item in items):
                continue
            lexicon = self._builtin.model(language_of(name)).lexicon
            own = describe(name, items, self._builtin, self._analyst, divided=name not in training)
            ours, baseline = own.scores(fits[0]), np.zeros(len(items))
            if name in training:
                baseline[:] = frequency_baseline(training[name], items, lexicon)
            for third in THIRDS if name not in training else ():
                others, rows = [item for item in items if third_of(item.context) != third], own.thirds == third
                ours[rows] = own.scores(fits[third])[rows]
                baseline[rows] = np.array(frequency_baseline(others, items, lexicon))[rows]
            gold = own.ratings.tolist()
            scores[name] = {"items": len(items)} | complexity_scores(gold, ours.tolist())
            scores[name]["baseline"] = complexity_scores(gold, baseline.tolist())["pearson"]
            # A line refitted to twenty words is noisy, which flatters whatever it is compared with.
            whole = frequency_baseline(items, items, lexicon)
            scores[name]["frequency"] = complexity_scores(gold, whole)["pearson"]
        return scores

    def _measure_substitutes(self, cases: Sequence[Case], fits: Sequence[Weights], rankers: Sequence[Any]) -> Scores:
        answers: dict[str, dict[int, tuple[str, ...]]] = defaultdict(dict)
        for case in cases:
            assert isinstance(case.found, Shortlist)
            answers[case.corpus][case.item.line] = case.found.offered(fits[case.third], rankers[case.third])
        return {
            name: {"items": len(items)} | substitute_scores(items, [answers[name].get(item.line, ()) for item in items])
            for name, items in self._dev.items()
            if name in answers
        }

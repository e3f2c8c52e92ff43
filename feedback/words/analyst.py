"""Scores a word in its sentence and ranks its substitutes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from feedback.chat.protocol import ChatFailure, ChatModel
from feedback.correct.builtin.engine import LANGUAGES_KEPT, BuiltinCorrector
from feedback.encoder.meaning import MeaningEncoder
from feedback.errors import GreenpenError
from feedback.explain.forms import Forms
from feedback.languages import ALL_LANGUAGES, Language
from feedback.text.tokens import is_word
from feedback.words.articles import repaired_article
from feedback.words.candidates import Candidates, CandidateSource
from feedback.words.complexity import Complexity, ComplexityInputs
from feedback.words.contrast import contrasts
from feedback.words.prompted import ask_complexity, ask_substitutes
from feedback.words.ranking import Shortlist, shortlist
from feedback.words.spots import Spot
from feedback.words.trial import Trial

WORDS_FILE = "words.safetensors"
SOURCES_KEPT = 2
"""A language's candidates take about 100 MB."""
CHAT_BONUS, CHAT_SHARE = 1.5, 0.25
"""Logits for a chat model's first suggestion, and the weight of its rating. Neither is tuned."""


@dataclass(frozen=True)
class Verdict:
    complexity: float
    substitutes: tuple[str, ...] = ()
    notice: str = ""
    """Why the built-in engine answered alone, if it had to."""


class WordAnalyst:
    def __init__(self, builtin: BuiltinCorrector) -> None:
        self._builtin = builtin
        self._loading = Lock()
        self._inputs = lru_cache(maxsize=LANGUAGES_KEPT)(partial(ComplexityInputs, pieces=builtin.encoder.pieces))
        self._sources = lru_cache(maxsize=SOURCES_KEPT)(self._source)
        self.of_sentence = lru_cache(maxsize=1 << 14)(self._of_sentence)

    @cached_property
    def is_fitted(self) -> bool:
        return (self._builtin.files.folder / WORDS_FILE).exists()

    @cached_property
    def weights(self) -> dict[str, NDArray[np.float32]]:
        files = self._builtin.files
        if not self.is_fitted:
            raise GreenpenError(f"{files.folder} has no model of hard words: fit one with `greenpen train heads`.")
        with safe_open(files.folder / WORDS_FILE, "numpy") as saved:
            files.require_same_adapter(WORDS_FILE, json.loads(saved.metadata()["about"])["adapter"])
            return {name: saved.get_tensor(name).astype(np.float32) for name in saved.keys()}  # noqa: SIM118

    @cached_property
    def meaning(self) -> MeaningEncoder:
        return MeaningEncoder()

    def inputs(self, code: str) -> ComplexityInputs:
        return self._inputs(self._builtin.model(ALL_LANGUAGES[code]))

    def complexity(self, language: Language) -> Complexity:
        return Complexity(self.inputs(language.code), self.weights)

    def source(self, language: Language) -> CandidateSource:
        with self._loading:
            return self._sources(language.code)

    def trial(self, language: Language) -> Trial:
        builtin = self._builtin
        return Trial(builtin.model(language), builtin.encoder.pieces, self.meaning, builtin.pool)

    def judge(self, spot: Spot, language: Language, chat: ChatModel | None = None, substitutes: bool = True) -> Verdict:
        if not any(map(is_word, spot.target)):
            return Verdict(0.0)
        complexity = self.complexity(language)
        score, suggested, notice = complexity.of([spot])[0], list[str](), ""
        is_name = all(complexity.is_name(spot.words, index) for index in range(spot.start, spot.end))
        try:
            if chat and not is_name:
                suggested = ask_substitutes(chat, spot, language) if substitutes else []
                rating = ask_complexity(chat, spot, language)
                score = score if rating is None else round((1 - CHAT_SHARE) * score + CHAT_SHARE * rating, 3)
        except ChatFailure as failure:
            notice = f"The built-in engine stood in. {failure}"
        return Verdict(
            score, self._substitutes(spot, language, suggested) if substitutes and not is_name else (), notice
        )

    def articles(self, spot: Spot, texts: Sequence[str], language: Language) -> list[str | None]:
        """For each substitute, the article that must now stand before it, if that is another one."""
        if not texts:
            return []
        fit, spots = self.source(language).masked.choose, self.trial(language).spots(spot, texts)[1:]
        return list(self._builtin.pool.map(lambda changed: repaired_article(changed, language.code, fit), spots))

    def _substitutes(self, spot: Spot, language: Language, suggested: Sequence[str]) -> tuple[str, ...]:
        found = self.source(language).find(spot, suggested)
        if not found.texts:
            return ()
        places = {text.lower(): place for place, text in enumerate(suggested)}
        bonus = np.array([CHAT_BONUS / (1 + places.get(text.lower(), np.inf)) ** 0.5 for text in found.texts])
        rows = shortlist(self.weights["rank.first"], found, 2 * bonus)
        return self.try_out(spot, found, rows, language).offered(self.weights, self.weights["rank.second"], bonus[rows])

    def try_out(self, spot: Spot, found: Candidates, rows: Sequence[int], language: Language) -> Shortlist:
        texts, trial = [found.texts[row] for row in rows], self.trial(language)
        spots = trial.spots(spot, texts)
        opposed = self._builtin.pool.submit(contrasts, self.source(language).masked, spot.target, texts, language)
        features = np.concatenate([found.features[rows], trial.features(spots)], axis=1)
        vouched_for = [found.vouched_for[row] for row in rows]
        return Shortlist(
            language, texts, features, vouched_for, opposed.result(), *self.inputs(language.code).of(spots)
        )

    def _of_sentence(self, words: tuple[str, ...], language: Language) -> dict[int, float]:
        return self.complexity(language).of_sentence(words)

    def _source(self, code: str) -> CandidateSource:
        builtin, inputs = self._builtin, self.inputs(code)
        forms = Forms(builtin.files.folder, code)
        return CandidateSource(inputs.model, builtin.encoder, self.meaning, inputs.surface, forms)

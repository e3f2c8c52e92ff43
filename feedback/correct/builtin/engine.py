"""The built-in corrector."""

import gc
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from threading import Lock

from feedback.choices import STYLES
from feedback.correct.builtin.calibration import load_calibration
from feedback.correct.builtin.model import LanguageModel
from feedback.correct.builtin.rounds import Proposal, propose, replay
from feedback.correct.guard import Guard
from feedback.correct.protocol import Correction
from feedback.correct.regions import regional_spelling
from feedback.encoder.files import ModelFiles
from feedback.encoder.runtime import Encoder
from feedback.errors import GreenpenError
from feedback.languages import ALL_LANGUAGES, Language
from feedback.lexicon.lookup import Lexicon
from feedback.text.sentences import Sentence

SENTENCES_AT_ONCE = 32
"""Far more than there are cores, so that the encoder finds sequences to batch."""
TEXTS_AT_ONCE = 3
LANGUAGES_KEPT = 5
"""Each takes about 100 MB, and half a second to load again."""


class BuiltinCorrector:
    name = "builtin"

    def __init__(self, models: Path) -> None:
        self.files = ModelFiles(models)
        self.calibration = load_calibration(self.files)
        self.encoder = Encoder(self.files)
        self.pool = ThreadPoolExecutor(TEXTS_AT_ONCE * SENTENCES_AT_ONCE, "greenpen")
        self._loading = {code: Lock() for code in ALL_LANGUAGES}
        self._models = lru_cache(maxsize=LANGUAGES_KEPT)(self._load_language)
        self.proposals = lru_cache(maxsize=1 << 10)(self._propose)

    def model(self, language: Language) -> LanguageModel:
        # A language that is loaded does not wait for another that is being prepared.
        with self._loading[language.code]:
            return self._models(language.code)

    def correct(self, sentence: Sentence, language: Language, style: str) -> Correction:
        """Fluency starts from the minimal correction, so it never does less."""
        lexicon = self.model(language).lexicon
        spelling = regional_spelling(language, lexicon, sentence.words)
        correction = Correction(spelling.for_model(sentence.words))
        homes = list(range(2 * len(sentence.words) + 2))
        trust = self.calibration[language.code]
        for stage in STYLES[: STYLES.index(style) + 1]:
            trusted = trust.trusted(self.proposals(sentence, correction.words, language, stage), stage)
            draft = replay(correction.words, list(trusted), lexicon.in_usual_case)
            confidences = dict(correction.confidences)
            for step, confidence in trusted.items():
                confidences[homes[step.home]] = min(confidence, confidences.get(homes[step.home], 1))
            correction = Correction(draft.words, confidences)
            homes = [site for home, *_ in draft.identities for site in (home - home % 2, home)]
        return Correction(spelling.for_writer(correction.words), correction.confidences)

    def _propose(self, sentence: Sentence, words: tuple[str, ...], language: Language, style: str) -> list[Proposal]:
        model = self.model(language)
        return propose(model, Guard(sentence, language, model.lexicon), words, style)

    def _load_language(self, code: str) -> LanguageModel:
        if not self.files.has_language(code):
            raise GreenpenError(
                f"The model in {self.files.folder} was not trained on {ALL_LANGUAGES[code].name}: use another."
            )
        # A model refers to itself through its caches, so one that was dropped waits for this.
        if self._models.cache_info().currsize == LANGUAGES_KEPT:
            gc.collect()
        return LanguageModel(self.encoder, Lexicon(ALL_LANGUAGES[code], self.files.folder))

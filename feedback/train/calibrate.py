"""Sets each language's confidence model and thresholds, on dev text and with the quantised model."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import median

from tqdm import tqdm

from feedback.correct.builtin.calibration import CALIBRATION_FILE, Trust, save_calibration
from feedback.edits import Annotated
from feedback.evaluate.corpora import language_of
from feedback.evaluate.correction import CorrectionScorer
from feedback.evaluate.counts import Counts
from feedback.evaluate.detection import marked_from, token_counts, token_probabilities
from feedback.evaluate.formats import MarkedSentence, Row
from feedback.evaluate.suite import CORRECTION_SETS, DETECTION_SETS, FLUENCY_SETS, Suite
from feedback.languages import LANGUAGES, Language
from feedback.review import Reviewer
from feedback.text.sentences import Sentence
from feedback.text.tokens import words_of
from feedback.train.confidence import fit_weights, label_steps

MINIMAL_GRID = [round(0.4 + 0.03 * n, 2) for n in range(12)]
MARGIN_GRID = [round(0.02 * n, 2) for n in range(16)]
FLUENCY_GRID = [round(0.16 + 0.04 * n, 2) for n in range(12)]
FLAG_GRID = [round(0.4 + 0.05 * n, 2) for n in range(10)]
LEAST_PRECISION = 0.675
LEAST_LEFT_ALONE, LEAST_NATIVE_ENGLISH, LEAST_TREEBANK = 0.945, 0.96, 0.92
LEAST_UNJUDGED = 0.5
ENOUGH_ROWS = 100
LEAST_FLUENCY_GAIN = 0.035
CLOSE_ENOUGH = 0.003
"""Among thresholds that score within this of the best, the most cautious is taken."""


@dataclass(frozen=True)
class Trial:
    trust: Trust
    counts: Counts
    met: int = 0
    """How many of its floors it keeps."""


@dataclass
class _SpacedWords:
    lemma: Callable[[str], str]
    name: str = "spaced"

    def annotate(self, text: str) -> Annotated:
        return Annotated.of(text.split(), self.lemma)


def _spaced(text: str, language: Language) -> str:
    return " ".join(words_of(text, language))


class _Texts:
    """Corrects its texts at any thresholds. The model runs once; only the choice of its steps is repeated."""

    def __init__(self, reviewer: Reviewer, texts: Sequence[str], language: Language) -> None:
        self._builtin = reviewer.builtin
        self._language = language
        self._split = [reviewer.sentences(text, language) for text in texts]
        self._typed = [words_of(text, language) for text in texts]

    def corrected(self, trust: Trust, style: str = "minimal") -> list[str]:
        def correct(words: list[str], sentences: list[Sentence]) -> str:
            """The few texts that are read in windows, in another case or without a list's marker stay as they are."""
            if words == [word for item in sentences for word in item.words]:
                words = [
                    word for item in sentences for word in self._builtin.correct(item, self._language, style).words
                ]
            return " ".join(words)

        self._builtin.calibration[self._language.code] = trust
        return list(self._builtin.pool.map(correct, self._typed, self._split))

    def left_alone(self, trust: Trust) -> float:
        kept = [" ".join(words) == text for words, text in zip(self._typed, self.corrected(trust), strict=True)]
        return sum(kept) / len(kept) if kept else 1


def calibrate(models: Path, suite: Suite) -> None:
    (models / CALIBRATION_FILE).unlink(missing_ok=True)
    Calibrator(Reviewer(model=models), suite).run()


class Calibrator:
    def __init__(self, reviewer: Reviewer, suite: Suite) -> None:
        self._reviewer = reviewer
        self._builtin = reviewer.builtin
        self._builtin.proposals = cache(self._builtin.proposals)
        self._suite = suite

    def run(self) -> None:
        suite = self._suite
        languages = {code: own for code, own in LANGUAGES.items() if self._builtin.files.has_language(code)}
        rows = {
            code: suite.rows(CORRECTION_SETS[code]) if suite.has(CORRECTION_SETS.get(code)) else []
            for code in languages
        }
        weights = fit_weights(
            {code: list(label_steps(self._reviewer, rows[code], languages[code])) for code in tqdm(rows, "Evidence")}
        )
        trusts = {
            code: self._minimal(language, rows[code], Trust(weights[code]) if weights else Trust())
            for code, language in tqdm(languages.items(), "Minimal style")
        }
        for code, corpus in tqdm(FLUENCY_SETS.items(), "Fluency style"):
            if suite.has(corpus):
                trusts[code] = self._fluency(languages[code], suite.rows(corpus), trusts[code])
        marked: dict[Language, list[MarkedSentence]] = defaultdict(list)
        for corpus in DETECTION_SETS:
            if suite.has(corpus, "detection"):
                marked[language_of(corpus)] += suite.marked(corpus)
        flags = {language.code: self._flag(language, truth) for language, truth in tqdm(marked.items(), "Detection")}
        usual_flag = median(flags.values() or [Trust.flag])
        self._builtin.calibration |= {
            code: replace(own, flag=flags.get(code, usual_flag)) for code, own in trusts.items()
        }
        save_calibration(self._builtin.files, self._builtin.calibration)

    def _scorer(self, rows: Sequence[Row], language: Language) -> CorrectionScorer:
        spaced = [
            Row(_spaced(row.source, language), tuple(_spaced(text, language) for text in row.references))
            for row in rows
        ]
        return CorrectionScorer(spaced, _SpacedWords(self._builtin.model(language).lexicon.lemma))

    def _minimal(self, language: Language, rows: Sequence[Row], trust: Trust) -> Trust:
        scorer, texts = self._scorer(rows, language), _Texts(self._reviewer, [row.source for row in rows], language)
        is_quiet = self._quiet_test(language, rows)
        # Without minimal references precision cannot be told, so an edit must be clearly likelier right than wrong.
        judged = bool(rows) and rows[0].style == "minimal"
        trials = []
        for threshold in MINIMAL_GRID:
            choices = [replace(trust, minimal=threshold, margin=margin) for margin in MARGIN_GRID]
            chosen = choices[bisect_left(choices[:-1], True, key=is_quiet)]
            counts = scorer.errant(texts.corrected(chosen)).overall
            precise = counts.precision >= LEAST_PRECISION if judged else threshold >= LEAST_UNJUDGED
            trials.append(Trial(chosen, counts, met=is_quiet(chosen) + precise))
        return _best(trials, cautious=bool(rows))

    def _quiet_test(self, language: Language, rows: Sequence[Row]) -> Callable[[Trust], bool]:
        """Whether enough of the learners' correct sentences, and of the natives', are left alone."""
        correct = [
            row.source
            for row in rows
            if all(_spaced(text, language) == _spaced(row.source, language) for text in row.references)
        ]
        learners = _Texts(self._reviewer, correct if len(correct) >= ENOUGH_ROWS else [], language)
        natives = _Texts(self._reviewer, self._suite.correct_texts(language.code), language)
        least_native = LEAST_NATIVE_ENGLISH if language.code == "en" else LEAST_TREEBANK
        return lambda trust: (
            learners.left_alone(trust) >= LEAST_LEFT_ALONE and natives.left_alone(trust) >= least_native
        )

    def _fluency(self, language: Language, rows: Sequence[Row], trust: Trust) -> Trust:
        scorer, texts = self._scorer(rows, language), _Texts(self._reviewer, [row.source for row in rows], language)
        plain = scorer.errant(texts.corrected(trust)).overall
        trials = []
        for threshold in FLUENCY_GRID:
            chosen = replace(trust, fluency=threshold)
            counts = scorer.errant(texts.corrected(chosen, "fluency")).overall
            trials.append(Trial(chosen, counts, met=counts.f(1) >= plain.f(1) + LEAST_FLUENCY_GAIN))
        # Where no threshold gains enough, the most cautious would leave fluency style next to nothing to do.
        return _best(trials, cautious=any(trial.met for trial in trials))

    def _flag(self, language: Language, truth: Sequence[MarkedSentence]) -> float:
        pairs = list(zip(truth, token_probabilities(self._builtin, truth, language), strict=True))
        trials = [
            Trial(Trust(flag=at), token_counts(truth, [marked_from(*pair, at) for pair in pairs])) for at in FLAG_GRID
        ]
        return _best(trials).flag


def _best(trials: list[Trial], cautious: bool = True) -> Trust:
    """The best F0.5 among the trials that keep the most floors. They come in the order of their caution."""
    most = max(trial.met for trial in trials)
    acceptable = [trial for trial in trials if trial.met == most]
    top = max(trial.counts.f() for trial in acceptable)
    close = [trial.trust for trial in acceptable if trial.counts.f() >= top - CLOSE_ENOUGH]
    return close[-1] if cautious else close[0]

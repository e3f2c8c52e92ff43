"""Fits the confidence of a step and each language's thresholds, on dev text and with the quantised model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import numpy as np
from tqdm import tqdm

from feedback.correct.builtin.calibration import CALIBRATION_FILE, Trust, save_calibration
from feedback.correct.builtin.changes import Change
from feedback.correct.builtin.evidence import Evidence
from feedback.correct.builtin.rounds import replay
from feedback.edits import Annotated, errant_spans
from feedback.encoder.pieces import gap_site
from feedback.evaluate.correction import CorrectionScorer
from feedback.evaluate.counts import Counts
from feedback.evaluate.detection import marked_from, token_counts, token_probabilities
from feedback.evaluate.formats import Row
from feedback.evaluate.suite import CORRECTION_SETS, DETECTION_SETS, FLUENCY_SETS, Suite
from feedback.languages import LANGUAGES, Language
from feedback.review import Reviewer
from feedback.text.sentences import Sentence
from feedback.text.tokens import words_of
from feedback.train.alignment import align

MINIMAL_GRID = [round(0.4 + 0.03 * n, 2) for n in range(14)]
FLUENCY_GRID = [round(0.24 + 0.04 * n, 2) for n in range(10)]
FLAG_GRID = [round(0.4 + 0.05 * n, 2) for n in range(10)]
LEAST_PRECISION = 0.665
LEAST_LEFT_ALONE, LEAST_NATIVE_ENGLISH, LEAST_TREEBANK = 0.94, 0.955, 0.91
LEAST_UNJUDGED = 0.5
ENOUGH_ROWS = 100
LEAST_FLUENCY_GAIN = 0.035
UNTYPICAL = ("is", "sl", "sv")
"""Their references reword, or mend only spelling, or only one error: a right step often counts as wrong there."""
PULL_TO_SHARED = 15
CLOSE_ENOUGH = 0.004
"""Among thresholds that score within this of the best, the most cautious is taken."""


@dataclass(frozen=True)
class Trial:
    threshold: float
    counts: Counts
    met: int = 0
    """How many of its floors the threshold keeps."""


@dataclass
class _SpacedWords:
    lemma: Callable[[str], str]
    name: str = "spaced"

    def annotate(self, text: str) -> Annotated:
        return Annotated.of(text.split(), self.lemma)


def _spaced(text: str, language: Language) -> str:
    return " ".join(words_of(text, language))


def calibrate(models: Path, suite: Suite) -> None:
    (models / CALIBRATION_FILE).unlink(missing_ok=True)
    _Calibrator(Reviewer(model=models), suite).run()


class _Calibrator:
    def __init__(self, reviewer: Reviewer, suite: Suite) -> None:
        self._reviewer = reviewer
        self._builtin = reviewer.builtin
        self._suite = suite

    def run(self) -> None:
        suite, calibration = self._suite, self._builtin.calibration
        codes = [code for code in LANGUAGES if self._builtin.files.has_language(code)]
        rows = {code: suite.rows(CORRECTION_SETS[code]) for code in codes if suite.has(CORRECTION_SETS.get(code))}
        labelled = {code: list(self._label(rows[code], LANGUAGES[code])) for code in tqdm(rows, "Weighing evidence")}
        pooled = [pair for code in labelled if code not in UNTYPICAL for pair in labelled[code]]
        if len(pooled) >= 20 * len(Evidence._fields):
            shared = _fit_logistic(pooled, {}, pull=1)
            for code in codes:
                own = [] if code in UNTYPICAL else labelled.get(code, [])
                calibration[code] = Trust(_fit_logistic(own, shared, PULL_TO_SHARED) if own else shared)

        minimal = {code: self._minimal(LANGUAGES[code], rows.get(code, [])) for code in tqdm(codes, "Minimal style")}
        fluency = {
            code: self._fluency(LANGUAGES[code], suite.rows(corpus), minimal[code])
            for code, corpus in tqdm(FLUENCY_SETS.items(), "Fluency style")
            if suite.has(corpus)
        }
        flag: dict[str, float] = {}
        for corpus in tqdm(DETECTION_SETS, "Detection"):
            if suite.has(corpus, "detection") and corpus[:2] not in flag:
                flag[corpus[:2]] = self._flag(corpus)
        usual_flag = median(flag.values() or [Trust.flag])
        for code in codes:
            own_fluency, own_flag = fluency.get(code, Trust.fluency), flag.get(code, usual_flag)
            calibration[code] = Trust(calibration[code].weights, minimal[code], own_fluency, own_flag)
        save_calibration(self._builtin.files, calibration)

    def _label(self, rows: Sequence[Row], language: Language) -> Iterator[tuple[Evidence, bool]]:
        """Each step's evidence, and whether the change that it led to is right."""
        lexicon = self._builtin.model(language).lexicon
        split = [(row, self._reviewer.sentences(row.source, language)) for row in rows]
        whole = [(row, found[0]) for row, found in split if len(found) == 1 and not found[0].in_capitals]
        proposed = self._builtin.pool.map(
            lambda pair: self._builtin.proposals(pair[1], pair[1].words, language, "minimal"), whole
        )
        for (row, sentence), proposals in zip(whole, proposed, strict=True):
            words = sentence.words
            made = align(words, replay(words, [item.step for item in proposals], lexicon.in_usual_case).words).changes
            if not made:
                continue
            references = [words_of(reference, language) for reference in row.references]
            right = {change for target in references for change in _whole_mends(words, target, made, lexicon.lemma)}
            for item in proposals:
                distances = [abs(change.site - item.step.home) for change in made]
                yield item.evidence, made[distances.index(min(distances))] in right

    def _corrector(self, texts: Sequence[str], language: Language) -> Callable[[float, float | None], list[str]]:
        """Corrects the texts at any thresholds. The model runs once; only the choice of its steps is repeated."""
        split = [self._reviewer.sentences(text, language) for text in texts]
        typed = [words_of(text, language) for text in texts]

        def correct(words: list[str], sentences: list[Sentence], style: str) -> str:
            """The few texts that are read in windows, in another case or without a list's marker stay as they are."""
            if words == [word for item in sentences for word in item.words]:
                words = [word for item in sentences for word in self._builtin.correct(item, language, style).words]
            return " ".join(words)

        def correct_all(minimal: float, fluency: float | None) -> list[str]:
            calibration, style = self._builtin.calibration, "fluency" if fluency else "minimal"
            calibration[language.code] = replace(calibration[language.code], minimal=minimal, fluency=fluency or 1)
            return list(self._builtin.pool.map(correct, typed, split, [style] * len(texts)))

        return correct_all

    def _scorer(self, rows: Sequence[Row], language: Language) -> CorrectionScorer:
        spaced = [
            Row(_spaced(row.source, language), tuple(_spaced(text, language) for text in row.references))
            for row in rows
        ]
        return CorrectionScorer(spaced, _SpacedWords(self._builtin.model(language).lexicon.lemma))

    def _minimal(self, language: Language, rows: Sequence[Row]) -> float:
        scorer = self._scorer(rows, language)
        native = self._suite.correct_texts(language.code)
        correct = self._corrector([*(row.source for row in rows), *native], language)
        native = [_spaced(text, language) for text in native]
        least_native = LEAST_NATIVE_ENGLISH if language.code == "en" else LEAST_TREEBANK
        # Without minimal references precision cannot be told, so an edit must be clearly likelier right than wrong.
        judged = bool(rows) and rows[0].style == "minimal"
        trials = []
        for threshold in MINIMAL_GRID:
            outputs = correct(threshold, None)
            counts = scorer.errant(outputs[: len(rows)]).overall
            kept, unchanged = scorer.left_alone(outputs[: len(rows)])
            native_kept = sum(map(str.__eq__, native, outputs[len(rows) :]))
            quiet = native_kept >= least_native * len(native) and (
                unchanged < ENOUGH_ROWS or kept >= LEAST_LEFT_ALONE * unchanged
            )
            precise = counts.precision >= LEAST_PRECISION if judged else threshold >= LEAST_UNJUDGED
            trials.append(Trial(threshold, counts, met=quiet + precise))
        return _best(trials, cautious=bool(rows))

    def _fluency(self, language: Language, rows: Sequence[Row], minimal: float) -> float:
        scorer, correct = self._scorer(rows, language), self._corrector([row.source for row in rows], language)
        plain = scorer.errant(correct(minimal, None)).overall
        trials = []
        for threshold in FLUENCY_GRID:
            counts = scorer.errant(correct(minimal, threshold)).overall
            trials.append(Trial(threshold, counts, met=counts.f(1) >= plain.f(1) + LEAST_FLUENCY_GAIN))
        return _best(trials)

    def _flag(self, corpus: str) -> float:
        truth = self._suite.marked(corpus)
        pairs = list(zip(truth, token_probabilities(self._builtin, truth, LANGUAGES[corpus[:2]]), strict=True))
        return _best([Trial(at, token_counts(truth, [marked_from(*pair, at) for pair in pairs])) for at in FLAG_GRID])


def _whole_mends(
    words: Sequence[str], target: Sequence[str], made: Sequence[Change], lemma: Callable[[str], str]
) -> set[Change]:
    """The reference's changes, less those that `made` has only as half of one of ERRANT's edits."""
    wanted = align(words, target).changes
    right = set(wanted)
    for span in errant_spans(Annotated.of(words, lemma), Annotated.of(target, lemma)):
        together = {change for change in wanted if gap_site(span.start) <= change.site <= gap_site(span.end)}
        if span.end - span.start != span.new_end - span.new_start and not together <= set(made):
            right -= together
    return right


def _best(trials: list[Trial], cautious: bool = True) -> float:
    """The threshold with the best F0.5 among those that keep the most floors."""
    most = max(trial.met for trial in trials)
    acceptable = [trial for trial in trials if trial.met == most]
    top = max(trial.counts.f() for trial in acceptable)
    close = [trial.threshold for trial in acceptable if trial.counts.f() >= top - CLOSE_ENOUGH]
    return max(close) if cautious else min(close)


def _fit_logistic(labelled: Sequence[tuple[Evidence, bool]], prior: dict[str, float], pull: float) -> dict[str, float]:
    """By Newton's method, with an L2 penalty that pulls the weights towards `prior`."""
    names = (*Evidence._fields, "bias")
    x = np.array([[*evidence, 1] for evidence, _ in labelled], float)
    y = np.array([right for _, right in labelled], float)
    weights = start = np.array([prior.get(name, 0.0) for name in names])
    for _ in range(12):
        predicted = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (predicted * (1 - predicted))) @ x + pull * np.eye(len(names))
        weights = weights - np.linalg.solve(curvature, x.T @ (predicted - y) + pull * (weights - start))
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}

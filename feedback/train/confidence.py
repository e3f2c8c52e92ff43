"""Fits the logistic model that says how likely a step is to be an annotator's."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from feedback.correct.builtin.changes import Change
from feedback.correct.builtin.evidence import Evidence
from feedback.correct.builtin.rounds import replay
from feedback.edits import Annotated, errant_spans
from feedback.encoder.pieces import gap_site
from feedback.evaluate.formats import Row
from feedback.languages import Language
from feedback.review import Reviewer
from feedback.text.tokens import words_of
from feedback.train.alignment import align

NARROW = ("sl", "sv")
"""Their references mend only spelling, or only one error: a right step often counts as wrong there."""
REWORDED = ("is",)
"""Their references say nothing of other languages' minimal edits."""
PULL_TO_SHARED = 15
STEPS_FOR_A_WEIGHT = 20

Labelled = tuple[Evidence, bool]


def label_steps(reviewer: Reviewer, rows: Sequence[Row], language: Language) -> Iterator[Labelled]:
    """Each step's evidence, and whether the change that it led to is right."""
    builtin = reviewer.builtin
    lexicon = builtin.model(language).lexicon
    split = [(row, reviewer.sentences(row.source, language)) for row in rows]
    whole = [(row, found[0]) for row, found in split if len(found) == 1 and not found[0].in_capitals]
    proposed = builtin.pool.map(lambda pair: builtin.proposals(pair[1], pair[1].words, language, "minimal"), whole)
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


def fit_weights(labelled: Mapping[str, Sequence[Labelled]]) -> dict[str, dict[str, float]]:
    """By language: those of all languages together, pulled towards its own steps. Empty if there are too few."""
    pooled = [pair for code, own in labelled.items() if code not in NARROW + REWORDED for pair in own]
    if len(pooled) < STEPS_FOR_A_WEIGHT * len(Evidence._fields):
        return {}
    shared = _fit_logistic(pooled, {}, pull=1)
    return {
        code: _fit_logistic(own, shared, PULL_TO_SHARED) if own and code not in NARROW else shared
        for code, own in labelled.items()
    }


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


def _fit_logistic(labelled: Sequence[Labelled], prior: dict[str, float], pull: float) -> dict[str, float]:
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

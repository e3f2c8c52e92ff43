"""Measures every language, and writes the quality page and the figures that the app shows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from feedback.choices import STYLES
from feedback.evaluate import peers
from feedback.evaluate.annotators import DictionaryAnnotator
from feedback.evaluate.corpora import language_of
from feedback.evaluate.correction import CorrectionScorer
from feedback.evaluate.counts import Counts
from feedback.evaluate.detection import NaiveBayes, detect, token_counts
from feedback.evaluate.formats import write_text
from feedback.evaluate.suite import CORRECTION_SETS, DETECTION_SETS, FLUENCY_SETS, Suite
from feedback.explain.catalogue import N_
from feedback.languages import LANGUAGES, Language
from feedback.quality import WORD_SCORES_FILE, save_quality
from feedback.review import Reviewer

Cells = Sequence[object]

ELICODE_TEST_SCORES = {
    "cs-geccc": 73,
    "de-falko-merlin": 82,
    "en-fce": 67,
    "it-merlin": 82,
    "sv-swell": 78,
    "en-realec": 44,
}
"""Published token F0.5 of XLM-R large on MultiGED's test sets."""
_TEXTS = {
    "cs": N_("texts by learners and native writers"),
    "is": N_("learners' texts (in fluency style)"),
    "ru": N_("native pupils' essays"),
    "sl": N_("native pupils' spelling errors only"),
    "sv": N_("learners' sentences with at most one error each"),
    "uk": N_("texts by mostly native writers"),
}

_COMPLEXITY_COLUMNS = {
    "pearson": "Pearson",
    "spearman": "Spearman",
    "r2": "R²",
    "baseline": "Baseline's Pearson",
    "frequency": "Frequency's Pearson",
}
_SUBSTITUTE_COLUMNS = {name.lower(): name for name in ("Acc@1@Top1", "Acc@3@Top1", "MAP@1", "MAP@3", "Potential@3")}


class Report:
    def __init__(self, reviewer: Reviewer, suite: Suite, harper_folder: Path) -> None:
        self._reviewer = reviewer
        self._suite = suite
        self._harper_folder = harper_folder
        self._shown: dict[str, dict[str, float | str]] = {}

    def write(self, out: Path) -> None:
        files = self._reviewer.builtin.files
        template = (Path(__file__).parent / "report.md").read_text(encoding="utf-8")
        page = template.format(
            adapter=files.adapter_hash,
            words=files.words,
            rows=self._suite.size,
            errant=version("errant"),
            correction=_table(self._correction()),
            correct_text=_table(self._correct_text()),
            fluency=_table(self._fluency()),
            detection=_table(self._detection()),
            complexity=_table(self._words("complexity", _COMPLEXITY_COLUMNS)),
            substitutes=_table(self._words("substitutes", _SUBSTITUTE_COLUMNS)),
        )
        write_text(out, page)
        save_quality(files, self._shown)

    def _corrected(self, texts: Sequence[str], language: Language, style: str = "minimal") -> list[str]:
        return [
            review.corrected
            for review in self._reviewer.review_each(texts, language.code, style, flags=False, level=None)
        ]

    def _scorer(self, corpus: str) -> tuple[CorrectionScorer, list[str], Language]:
        rows, language = self._suite.rows(corpus), language_of(corpus)
        return CorrectionScorer(rows, DictionaryAnnotator(language)), [row.source for row in rows], language

    def _correction(self) -> Iterator[Cells]:
        yield "Language", "Set", "Rows", "Precision", "Recall", "F0.5", "Left alone", "Hunspell F0.5", "Harper F0.5"
        for corpus in tqdm(list(filter(self._suite.has, CORRECTION_SETS.values())), "Correction"):
            scorer, sources, language = self._scorer(corpus)
            outputs = self._corrected(sources, language, scorer.rows[0].style)
            ours, (kept, correct) = scorer.errant(outputs).overall, scorer.left_alone(outputs)
            others = [peers.hunspell(sources, language)]
            others += [peers.harper(sources, self._harper_folder)] if language.code == "en" else []
            scores = [_percent(scorer.errant(other).overall.f()) if other else "not installed" for other in others]
            yield language.name, corpus, len(sources), *_prf(ours), _share(kept, correct), *[*scores, "–"][:2]
            texts = _TEXTS.get(language.code, N_("learners' texts"))
            self._shown[language.code] = {"texts": texts} | {
                key: ours.summary()[key] for key in ("precision", "recall")
            }

    def _correct_text(self) -> Iterator[Cells]:
        yield "Language", "Text", "Left alone", "By Hunspell"
        for code, language in tqdm(LANGUAGES.items(), "Correct text"):
            if texts := self._suite.correct_texts(code):
                outputs = self._corrected(texts, language), peers.hunspell(texts, language)
                shares = [
                    _share(sum(map(str.__eq__, texts, own)), len(texts)) if own else "not installed" for own in outputs
                ]
                yield language.name, "en-cweb" if code == "en" else "treebank", *shares

    def _fluency(self) -> Iterator[Cells]:
        yield "Set", "Rows", "Style", "Precision", "Recall", "F0.5", "F1", "GLEU"
        for corpus in tqdm(list(filter(self._suite.has, FLUENCY_SETS.values())), "Fluency"):
            scorer, sources, language = self._scorer(corpus)
            for style in STYLES:
                outputs = self._corrected(sources, language, style)
                counts = scorer.errant(outputs).overall
                yield corpus, len(sources), style, *_prf(counts), _percent(counts.f(1)), _percent(scorer.gleu(outputs))

    def _detection(self) -> Iterator[Cells]:
        yield "Set", "Sentences", "Precision", "Recall", "F0.5", "Naive Bayes F0.5", "EliCoDe on test"
        data = self._suite.data
        for corpus in tqdm([name for name in DETECTION_SETS if self._suite.has(name, "detection")], "Detection"):
            truth, language = self._suite.marked(corpus), language_of(corpus)
            ours = token_counts(truth, list(detect(self._reviewer.builtin, truth, language)))
            names = data.corpora("detection", "train", language.code)
            baseline = NaiveBayes([sentence for name in names for sentence in data.marked(name, "train")])
            counted = token_counts(truth, list(map(baseline.mark, truth)))
            yield corpus, len(truth), *_prf(ours), _percent(counted.f()), ELICODE_TEST_SCORES[corpus]

    def _words(self, task: str, columns: dict[str, str]) -> Iterator[Cells]:
        """From the cross-validation that fitting the word models left in the model folder."""
        path = self._reviewer.builtin.files.folder / WORD_SCORES_FILE
        sets = json.loads(path.read_bytes())[task] if path.exists() else {}
        small = [scores for name, scores in sets.items() if name.endswith("multils")]
        if small:
            mean = {key: fmean(scores[key] for scores in small) for key in columns}
            sets["Mean of MultiLS"] = mean | {"items": sum(scores["items"] for scores in small)}
        yield "Set", "Items", *columns.values()
        for name in sorted(sets, key=lambda name: ("multils" in name.lower(), name.startswith("Mean"), name)):
            yield name, sets[name]["items"], *(f"{sets[name][key]:.3f}" for key in columns)


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def _prf(counts: Counts) -> list[str]:
    return [_percent(share) for share in (counts.precision, counts.recall, counts.f())]


def _share(part: int, whole: int) -> str:
    return f"{_percent(part / whole)}% of {whole}" if whole else "–"


def _table(rows: Iterable[Cells]) -> str:
    header, *body = rows
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *body))

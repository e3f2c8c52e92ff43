"""Scores corrections against references: ERRANT's F0.5, GLEU, and the share of correct texts left alone."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from statistics import mean

from feedback.edits import Annotated, Span, errant_spans
from feedback.evaluate.annotators import Annotator
from feedback.evaluate.counts import Counts
from feedback.evaluate.formats import M2Edit, Row, format_m2

GLEU_ORDER, GLEU_SAMPLES = 4, 500
Typist = Callable[[Annotated, Annotated, Span], str]


@dataclass(frozen=True)
class ErrantScore:
    overall: Counts
    by_type: dict[str, Counts]


def by_operation(source: Annotated, target: Annotated, span: Span) -> str:
    return "M" if span.start == span.end else "U" if span.new_start == span.new_end else "R"


class CorrectionScorer:
    """Remembers its alignments, so that many outputs for the same rows are scored quickly."""

    def __init__(self, rows: Sequence[Row], annotator: Annotator, name_type: Typist = by_operation) -> None:
        self.rows = rows
        self._name_type = name_type
        self._annotate = lru_cache(maxsize=None)(annotator.annotate)
        self.edits = lru_cache(maxsize=None)(self._edits)

    def errant(self, outputs: Sequence[str]) -> ErrantScore:
        """Each row counts against the reference that is best for the running total, as in `errant_compare`."""
        from errant.commands.compare_m2 import evaluate_edits

        def keyed(source: str, target: str) -> dict[tuple[int, int, str], list[str]]:
            return {(edit.start, edit.end, edit.correction): [edit.type] for edit in self.edits(source, target)}

        overall = Counts()
        by_type: dict[str, Counts] = defaultdict(Counts)
        for number, (row, output) in enumerate(zip(self.rows, outputs, strict=True)):
            references = {n: keyed(row.source, reference) for n, reference in enumerate(row.references)}
            options = Namespace(beta=0.5, verbose=False)
            counts, types = evaluate_edits(
                {0: keyed(row.source, output)}, references, asdict(overall), number, "", options
            )
            overall += Counts(**counts)
            for name, own in types.items():
                by_type[name] += Counts(*own)
        return ErrantScore(overall, dict(sorted(by_type.items())))

    def gleu(self, outputs: Sequence[str]) -> float:
        """Koyama's GLEU, with its fixed seeds for sampling among several references."""
        from gleu.aggreg import make_drn_accum
        from gleu.corpus_main import drn_accum_to_gleu
        from gleu.count import make_dx_xlen, set_tokenization
        from gleu.util import make_id_rindex

        set_tokenization("word")
        most = max(len(row.references) for row in self.rows)
        sources, hypotheses = [self.spaced(row.source) for row in self.rows], list(map(self.spaced, outputs))
        references = [[self.spaced(row.references[n % len(row.references)]) for n in range(most)] for row in self.rows]
        matches = make_drn_accum(GLEU_ORDER, sources, references, hypotheses)
        lengths = make_dx_xlen(references), make_dx_xlen([hypotheses])[0]
        samples = make_id_rindex(GLEU_SAMPLES if most > 1 else 1, len(sources), most, fix=True)
        return mean(float(drn_accum_to_gleu(matches, sample, *lengths)) for sample in samples)

    def left_alone(self, outputs: Sequence[str]) -> tuple[int, int]:
        """Of the texts that every annotator left unchanged: how many came back unchanged, and how many there are."""
        correct = [
            (self.spaced(row.source), output)
            for row, output in zip(self.rows, outputs, strict=True)
            if all(self.spaced(reference) == self.spaced(row.source) for reference in row.references)
        ]
        return sum(source == self.spaced(output) for source, output in correct), len(correct)

    def m2(self, versions: Sequence[Sequence[str]]) -> str:
        """An M2 file with, for each row, an annotator for each of its corrected versions."""
        return "".join(
            format_m2(self._annotate(row.source).words, [self.edits(row.source, text) for text in texts])
            for row, texts in zip(self.rows, versions, strict=True)
        )

    def spaced(self, text: str) -> str:
        return " ".join(self._annotate(text).words)

    def _edits(self, source_text: str, target_text: str) -> list[M2Edit]:
        source, target = self._annotate(source_text), self._annotate(target_text)
        return [
            M2Edit(
                span.start,
                span.end,
                self._name_type(source, target, span),
                " ".join(target.words[span.new_start : span.new_end]),
            )
            for span in errant_spans(source, target)
        ]

"""One run of `greenpen evaluate correction`: read the files, get an output, score it."""

from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tqdm import tqdm

from feedback.edits import Annotated, Span
from feedback.errors import GreenpenError
from feedback.evaluate import formats
from feedback.evaluate.annotators import Annotator, DictionaryAnnotator, UDPipeAnnotator
from feedback.evaluate.correction import CorrectionScorer, Typist, by_operation
from feedback.evaluate.counts import percent
from feedback.evaluate.formats import Row
from feedback.evaluate.one_shot import one_shot
from feedback.evaluate.scribendi import Scribendi
from feedback.explain.diagnosis import Diagnoser
from feedback.languages import Language
from feedback.review import Reviewer


@dataclass(frozen=True)
class CorrectionTask:
    language: Language
    source: Path
    references: tuple[Path, ...] = ()
    output: Path | None = None
    baseline: str | None = None
    style: str = "minimal"
    by_type: bool = False
    scribendi: str | None = None
    save: Path | None = None
    save_references: Path | None = None

    def run(self, reviewer: Reviewer) -> dict[str, Any]:
        if self.output and self.baseline:
            raise GreenpenError("--output and --baseline each name the system to score: give only one.")
        for path in (self.save, self.save_references):
            formats.require_free(path, [self.source, self.output, *self.references])
        rows = self._rows()
        annotator: Annotator = (
            UDPipeAnnotator(self.language, reviewer.tagger.udpipe_model)
            if reviewer.tagger.name == "udpipe"
            else DictionaryAnnotator(self.language)
        )
        scorer = CorrectionScorer(rows, annotator, self._typist(reviewer) if self.by_type else by_operation)
        system, outputs, not_checked = self._outputs(reviewer, rows)
        if self.save:
            kind = formats.format_of(self.save)
            m2 = kind == "m2"
            formats.write_text(
                self.save,
                scorer.m2([[text] for text in outputs]) if m2 else formats.format_corrections(kind, rows, outputs),
            )
        if self.save_references:
            formats.write_text(self.save_references, scorer.m2([row.references for row in rows]))
        scores = self._reference_scores(scorer, outputs) if rows[0].references else {}
        signature = {"lang": self.language.tag, "system": system, "texts": len(rows)}
        signature |= {"references": max(len(row.references) for row in rows), "tagger": annotator.name}
        if self.scribendi:
            verdicts = Scribendi(self.scribendi).verdicts(
                [scorer.spaced(row.source) for row in rows], list(map(scorer.spaced, outputs))
            )
            scores["scribendi"] = {"sum": sum(verdicts), "mean": round(sum(verdicts) / len(verdicts), 4)}
            signature["lm"] = self.scribendi
        if not_checked:
            scores["not_checked"] = not_checked
        signature |= {package: version(package) for package in ("errant", "gleu", "greenpen")}
        return scores | {"signature": "|".join(f"{name}:{value}" for name, value in signature.items())}

    def _rows(self) -> list[Row]:
        rows = formats.read_rows(self.source, self.language)
        if not rows:
            raise GreenpenError(f"{self.source} holds no texts: there is nothing to score.")
        for path in self.references:
            more = formats.read_corrections(path, rows, self.language)
            rows = [replace(row, references=row.references + texts) for row, texts in zip(rows, more, strict=True)]
        if not all(row.references for row in rows) and (
            any(row.references for row in rows) or not (self.scribendi or self.save)
        ):
            raise GreenpenError(f"{self.source} lacks references: give them with --reference, or use --scribendi.")
        return rows

    def _outputs(self, reviewer: Reviewer, rows: list[Row]) -> tuple[str, list[str], int]:
        sources = [row.source for row in rows]
        if self.output:
            return (
                self.output.name,
                [texts[0] for texts in formats.read_corrections(self.output, rows, self.language)],
                0,
            )
        if self.baseline == "one-shot":
            model, outputs = one_shot(reviewer.chat, sources, self.language, self.style)
            return f"one-shot-{model}-{self.style}", outputs, 0
        if self.baseline:
            return self.baseline, sources, 0
        each = reviewer.review_each(sources, self.language.tag, self.style, flags=False, level=None)
        reviews = list(tqdm(each, "Correcting", len(rows), unit="text", disable=None))
        engine = f"{reviewer.engine_name}-{reviewer.chat.model}" if reviewer.chat else reviewer.engine_name
        not_checked = sum(bool(review.unchecked or review.notices) for review in reviews)
        system = f"{engine}-{reviewer.builtin.files.adapter_hash}-{self.style}"
        return system, [review.corrected for review in reviews], not_checked

    def _reference_scores(self, scorer: CorrectionScorer, outputs: list[str]) -> dict[str, Any]:
        errant = scorer.errant(outputs)
        scores = {"errant": errant.overall.summary(), "gleu": percent(scorer.gleu(outputs))}
        kept, correct = scorer.left_alone(outputs)
        if correct:
            scores["left_alone"] = {"share": percent(kept / correct), "of": correct}
        if self.by_type:
            scores["by_type"] = {name: counts.summary() for name, counts in errant.by_type.items()}
        return scores

    def _typist(self, reviewer: Reviewer) -> Typist:
        diagnoser = Diagnoser(reviewer.builtin, reviewer.tagger)

        def name_type(source: Annotated, target: Annotated, span: Span) -> str:
            return diagnoser.diagnose(source.words, target.words, [span], self.language)[0][0].type

        return name_type

"""Measures the llm engine beside the plain one-shot baseline and the built-in engine, on English dev text.

python benchmarks/language_model.py DATA_FOLDER MODEL [minimal|fluency|essays|lookup ...]
"""

import sys
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random
from time import perf_counter

from feedback import Reviewer
from feedback.chat.protocol import as_typed
from feedback.cli.train import TUNING_ROWS
from feedback.correct.prompted.prompts import correction_prompt
from feedback.evaluate.annotators import DictionaryAnnotator
from feedback.evaluate.corpora import DataFolder
from feedback.evaluate.correction import CorrectionScorer
from feedback.evaluate.formats import Row
from feedback.evaluate.one_shot import one_shot
from feedback.evaluate.suite import CORRECTION_SETS, Suite
from feedback.languages import LANGUAGES

ENGLISH = LANGUAGES["en"]
SENTENCES, FLUENT_SENTENCES, ESSAYS, COMPARED = 250, 100, 3, 25


class Benchmark:
    def __init__(self, data: DataFolder, model: str) -> None:
        self._data = data
        self._builtin, self._llm = Reviewer("builtin"), Reviewer("llm", model)
        # The second half of the file is what the engine's confidence was fitted on.
        rows = data.rows(CORRECTION_SETS["en"], "dev")
        self._rows = rows[: len(rows) // 2]
        tuned_on = {row.source for row in Suite(data, TUNING_ROWS).rows(CORRECTION_SETS["en"])}
        self._sample = Random(0).sample([row for row in self._rows if row.source not in tuned_on], SENTENCES)
        self._chat = self._llm.chat
        self._chat.reply = cache(self._chat.reply)

    def minimal(self) -> None:
        self._quality(self._sample, "minimal")

    def fluency(self) -> None:
        self._quality(Suite(self._data, FLUENT_SENTENCES).rows("en-jfleg"), "fluency")

    def essays(self) -> None:
        documents = [" ".join(row.source for row in own) for _, own in groupby(self._rows, lambda row: row.document)]
        warm_up, *essays = Random(0).sample(documents, ESSAYS + 1)
        essays = [" ".join(essay.split()[:250]) for essay in essays]
        words = sum(len(essay.split()) for essay in essays)
        self._llm.review(warm_up[:300], "en")
        self._builtin.review(warm_up[:300], "en")
        for name, work in {
            "plain one-shot": lambda: one_shot(self._chat, essays, ENGLISH, "minimal"),
            "llm": lambda: [self._llm.review(essay, "en") for essay in essays],
            "builtin": lambda: [self._builtin.review(essay, "en") for essay in essays],
        }.items():
            start = perf_counter()
            work()
            print(f"{ESSAYS} essays, {words} words, {name}: {words / (perf_counter() - start):.1f} words a second")

    def lookup(self) -> None:
        prompts = [correction_prompt(row.source, ENGLISH, "minimal") for row in self._sample[:COMPARED]]
        same = sum(self._chat.reply(prompt) == self._chat.reply(prompt, plain=True) for prompt in prompts)
        print(f"Prompt lookup gave the plain reply for {same} of {COMPARED} sentences")

    def _quality(self, rows: list[Row], style: str) -> None:
        """The baseline's replies are decoded with prompt lookup here, to save time; `lookup` checks that."""
        scorer, sources = CorrectionScorer(rows, DictionaryAnnotator(ENGLISH)), [row.source for row in rows]
        replies = (self._chat.reply(correction_prompt(text, ENGLISH, style)) for text in sources)
        outputs = {"one-shot": [as_typed(reply.text).strip() for reply in replies]}
        for name, reviewer in (("builtin", self._builtin), ("llm", self._llm)):
            reviews = list(reviewer.review_each(sources, "en", style, flags=False, level=None))
            outputs[name] = [review.corrected for review in reviews]
        for name, own in outputs.items():
            kept, correct = scorer.left_alone(own)
            print(
                style,
                name,
                scorer.errant(own).overall.summary(),
                f"GLEU {100 * scorer.gleu(own):.1f}, left alone {kept}/{correct}",
            )
        gained = sum(
            len(
                {*scorer.edits(row.source, ours)}
                & {edit for text in row.references for edit in scorer.edits(row.source, text)}
                - {*scorer.edits(row.source, builtin)}
            )
            for row, ours, builtin in zip(rows, outputs["llm"], outputs["builtin"], strict=True)
        )
        stood_in = sum(bool(review.notices) for review in reviews)
        print(f"{gained} right edits that the built-in engine missed; it stood in for {stood_in} of {len(rows)} rows")


if __name__ == "__main__":
    benchmark = Benchmark(DataFolder(Path(sys.argv[1])), sys.argv[2])
    for part in sys.argv[3:] or ("minimal", "fluency", "essays", "lookup"):
        getattr(benchmark, part)()

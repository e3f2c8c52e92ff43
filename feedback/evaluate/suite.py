"""The dev sets on which the model is tuned and its quality reported."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TypeVar

import regex

from feedback.evaluate.corpora import DIVIDED_CORPORA, DataFolder, language_of
from feedback.evaluate.formats import MarkedSentence, Row

CORRECTION_SETS = {
    "cs": "cs-geccc",
    "de": "de-falko-merlin",
    "el": "el-glc",
    "en": "en-fce",
    "es": "es-cowsl2h",
    "et": "et-estgec-l2",
    "is": "is-l2",
    "it": "it-merlin",
    "ru": "ru-gera",
    "sl": "sl-solar-spelling",
    "sv": "sv-dalaj",
    "uk": "uk-uagec",
}
FLUENCY_SETS = {
    "de": "de-merlin-fluency",
    "en": "en-jfleg",
    "is": "is-l2",
    "it": "it-merlin-fluency",
    "uk": "uk-uagec-fluency",
}
DETECTION_SETS = ("cs-geccc", "de-falko-merlin", "en-fce", "it-merlin", "sv-swell", "en-realec")
NATIVE_ENGLISH = ("en-cweb-g", "en-cweb-s")
TREEBANK_CHECKED = ("el", "et", "is", "lv", "sl", "sv")
"""Languages whose learner set has too few correct sentences, or none, to show false alarms."""
SHARED_WORDS = 6

T = TypeVar("T")


class Suite:
    """Seeded samples of at most `size` rows of each set."""

    def __init__(self, data: DataFolder, size: int) -> None:
        self.data = data
        self.size = size

    def has(self, corpus: str | None, kind: str = "correction") -> bool:
        return corpus in self.data.corpora(kind, "dev")

    def rows(self, corpus: str) -> list[Row]:
        rows = [row for row in self.data.rows(corpus, "dev") if row.source.strip()]
        trained = self._trained_runs(corpus)
        return self._sample([row for row in rows if trained.isdisjoint(_runs([row.source, *row.references]))])

    def marked(self, corpus: str) -> list[MarkedSentence]:
        trained = self._trained_runs(corpus)
        sentences = self.data.marked(corpus, "dev")
        return self._sample([item for item in sentences if trained.isdisjoint(_runs([" ".join(item.tokens)]))])

    def correct_texts(self, code: str) -> list[str]:
        """Native text that needs no edit, in a sample of half the size."""
        texts = [item.text for item in self.data.treebank(code, "dev")] if code in TREEBANK_CHECKED else []
        if code == "en":
            rows = [row for corpus in NATIVE_ENGLISH if self.has(corpus) for row in self.data.rows(corpus, "dev")]
            texts = [row.source for row in rows if set(row.references) == {row.source}]
        return self._sample(texts)[: self.size // 2]

    def _trained_runs(self, corpus: str) -> set[tuple[str, ...]]:
        """The Swedish corpora are cut from the same essays, so dev rows that overlap any training text are left out."""
        if language_of(corpus).code != "sv":
            return set()
        texts = [
            text
            for name in DIVIDED_CORPORA
            if name.startswith("sv-") and self.has(name)
            for row in self.data.rows(name, "train")
            for text in (row.source, *row.references)
        ]
        for name in self.data.corpora("detection", "train", "sv"):
            texts += [" ".join(item.tokens) for item in self.data.marked(name, "train")]
        return set(_runs(texts))

    def _sample(self, items: Sequence[T]) -> list[T]:
        return Random(0).sample(items, len(items))[: self.size]


def _runs(texts: Iterable[str]) -> Iterator[tuple[str, ...]]:
    for text in texts:
        words = regex.findall(r"\w+", text.lower())
        yield from (
            tuple(words[start : start + SHARED_WORDS]) for start in range(max(len(words) - SHARED_WORDS + 1, 1))
        )

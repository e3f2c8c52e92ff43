"""Reads the data folder, and says which of its rows are for training and which for tuning."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from zlib import crc32

from feedback.errors import GreenpenError
from feedback.evaluate.formats import MarkedSentence, Row, blocks, parse_marked, read_lines, read_rows
from feedback.evaluate.word_formats import WordItem, read_word_items
from feedback.languages import ALL_LANGUAGES, Language

Split = Literal["train", "dev"]

DIVIDED_CORPORA = ("en-jfleg", "sl-solar-spelling", "sv-dalaj")
"""These have only a dev file and nothing else to stand in for it: two thirds train, one third tunes."""


@dataclass(frozen=True)
class TaggedSentence:
    tokens: tuple[str, ...]
    """Each with the space that follows it."""
    tags: tuple[dict[str, str], ...]

    @property
    def text(self) -> str:
        return "".join(self.tokens).strip()


def language_of(corpus: str) -> Language:
    return ALL_LANGUAGES[corpus.split("-")[0]]


class DataFolder:
    def __init__(self, path: Path) -> None:
        if not (path / "correction").is_dir():
            raise GreenpenError(f"{path} has no folder named correction: see docs/training.md for the layout.")
        self.path = path

    def corpora(self, kind: str, split: Split, code: str = "") -> list[str]:
        """The names of the corpora in the `correction` or `detection` folder that have this split."""
        parts = (path.name.split(".") for path in (self.path / kind).glob(f"{code}-*.gz" if code else "*.gz"))
        return sorted({name for name, has, *_ in parts if has == split or name in DIVIDED_CORPORA})

    def rows(self, corpus: str, split: Split) -> list[Row]:
        divided = corpus in DIVIDED_CORPORA
        path = self.path / "correction" / f"{corpus}.{'dev' if divided else split}.jsonl.gz"
        # Where documents are not named, the rows that share a reference count as one.
        rows = [
            replace(row, document=row.document or row.references[-1]) for row in read_rows(path, language_of(corpus))
        ]
        return [row for row in rows if not divided or is_for_tuning(row.document) == (split == "dev")]

    def marked(self, corpus: str, split: Split) -> list[MarkedSentence]:
        return parse_marked(read_lines(self.path / "detection" / f"{corpus}.{split}.tsv.gz"))

    def treebank(self, code: str, split: Split) -> list[TaggedSentence]:
        path = self.path / "treebanks" / f"{code}.{split}.conllu.gz"
        return [_parse_conllu(block) for block in blocks(read_lines(path))] if path.exists() else []

    def contexts(self, code: str) -> list[str]:
        """The training sentences of the word-difficulty corpora, without their labels."""
        training = sorted((self.path / "lexical").glob(f"{code}-*.train.jsonl.gz"))
        paths = training or sorted((self.path / "lexical").glob(f"{code}-*.dev.jsonl.gz"))
        contexts = dict.fromkeys(json.loads(line)["context"] for path in paths for line in read_lines(path))
        return [context for context in contexts if training or not is_for_tuning(context)]

    def lexical(self, split: Split) -> dict[str, list[WordItem]]:
        """By corpus."""
        paths = sorted((self.path / "lexical").glob(f"*.{split}.jsonl.gz"))
        return {path.name.split(".")[0]: read_word_items(path) for path in paths}

    def levels(self, code: str) -> dict[str, str]:
        """Each lemma of a CEFR list with its lowest level."""
        path = self.path / "cefr" / f"{code}.tsv.gz"
        cells = [line.split("\t") for line in read_lines(path)] if path.exists() else []
        return {word.lower(): level for word, _, level in sorted(cells, key=lambda row: row[2], reverse=True)}

    def frequencies(self, code: str) -> dict[str, int]:
        path = self.path / "frequency" / f"{code}.tsv.gz"
        cells = [line.split("\t") for line in read_lines(path)] if path.exists() else []
        return {word: int(count) for word, count in cells}


def third_of(document: str) -> int:
    return crc32(document.encode()) % 3


def is_for_tuning(document: str) -> bool:
    return third_of(document) == 0


def _parse_conllu(block: list[str]) -> TaggedSentence:
    """A contraction ("zum") stays one token, with the first part's word class and all its parts' features."""
    tokens, last_part = [], 0
    tags: list[dict[str, str]] = []
    for number, form, _, upos, _, features, *_, misc in (line.split("\t") for line in block if line[0] != "#"):
        if "." in number:
            continue
        if "-" in number or int(number) > last_part:
            last_part = int(number.split("-")[-1])
            tokens.append(form if "SpaceAfter=No" in misc else f"{form} ")
            tags.append({})
        if "-" not in number:
            own = dict(feature.split("=", 1) for feature in features.split("|") if "=" in feature)
            tags[-1] = own | {"UPOS": upos} | tags[-1]
    return TaggedSentence(tuple(tokens), tuple(tags))

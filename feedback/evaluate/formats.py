"""The file formats of the correction and detection tasks."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from feedback.errors import GreenpenError
from feedback.evaluate.detokenize import detokenize
from feedback.languages import Language
from feedback.text.files import decode

T = TypeVar("T")

_ESSAY_HEADER = re.compile(r"^### essay_id = (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Row:
    source: str
    references: tuple[str, ...] = ()
    style: str = "minimal"
    document: str = ""


@dataclass(frozen=True)
class MarkedSentence:
    tokens: tuple[str, ...]
    marks: tuple[bool, ...]
    """True for MultiGED's `i`."""


class M2Edit(NamedTuple):
    start: int
    end: int
    type: str
    correction: str


def format_of(path: Path) -> str:
    """`m2`, `jsonl`, `md` (MultiGEC), `tsv` (MultiGED) or `txt` (a text on each line)."""
    suffix = Path(path.name.removesuffix(".gz")).suffix[1:].lower()
    return suffix if suffix in ("m2", "jsonl", "md", "tsv") else "txt"


def split_lines(text: str) -> list[str]:
    """Only at line ends proper: `str.splitlines` also splits at characters that may stand inside a row."""
    return re.split(r"\r\n|\r|\n", re.sub(r"(\r\n|\r|\n)\Z", "", text)) if text else []


def read_lines(path: Path) -> list[str]:
    try:
        content = path.read_bytes()
        return split_lines(gzip.decompress(content).decode() if path.suffix == ".gz" else decode(content, str(path)))
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise GreenpenError(f"Could not read {path}: {getattr(error, 'strerror', None) or error}.") from error


def require_free(path: Path | None, inputs: Iterable[Path | None]) -> None:
    """Checked before the work starts, so that neither an input nor a long run is lost."""
    if path and not path.parent.is_dir():
        raise GreenpenError(f"There is no folder {path.parent} to save into: create it first.")
    if path and path.exists() and any(path.samefile(other) for other in inputs if other):
        raise GreenpenError(f"{path} is one of the inputs: save under another name.")


def write_text(path: Path, text: str) -> None:
    try:
        path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    except OSError as error:
        raise GreenpenError(f"Could not write {path}: {error.strerror}.") from error


def blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    """The runs of lines between blank ones."""
    return (list(run) for filled, run in groupby(lines, key=lambda line: bool(line.strip())) if filled)


def read_rows(path: Path, language: Language) -> list[Row]:
    """Tokenised formats come back as people type them."""
    lines, kind = read_lines(path), format_of(path)
    if kind == "jsonl":
        records = {f"Line {number}": line for number, line in enumerate(lines, 1) if line.strip()}
        return list(_parsed(path, records, lambda line: _parse_record(json.loads(line), language)))
    if kind == "m2":
        sentences = {f"Sentence {number}": block for number, block in enumerate(blocks(lines), 1)}
        return list(_parsed(path, sentences, lambda block: _parse_m2(block, language)))
    if kind == "md":
        _, *parts = _ESSAY_HEADER.split("\n".join(lines))
        if not parts:
            raise GreenpenError(f"{path} has no line `### essay_id = ...`: see docs/evaluation.md for the formats.")
        return [Row(text.strip(), document=name.strip()) for name, text in zip(parts[::2], parts[1::2], strict=True)]
    return [Row(line) for line in lines]


def read_corrections(path: Path, rows: Sequence[Row], language: Language) -> list[tuple[str, ...]]:
    """The corrected versions of each of `rows`, from a file of references or of a system's output."""
    found = read_rows(path, language)
    if format_of(path) == "md":
        essays, names = {row.document: row for row in found}, _essay_names(rows)
        if missing := [name for name in names if name not in essays]:
            raise GreenpenError(f"{path} lacks the essay {missing[0]!r}: it needs every essay of the source.")
        found = [essays[name] for name in names]
    if len(found) != len(rows):
        raise GreenpenError(f"{path} has {len(found)} texts, but the source has {len(rows)}: they must match.")
    return [row.references or (row.source,) for row in found]


def format_corrections(kind: str, rows: Sequence[Row], corrections: Sequence[str]) -> str:
    pairs = list(zip(rows, corrections, strict=True))
    if kind == "jsonl":
        records = ({"source": row.source, "references": [text], "doc": row.document or None} for row, text in pairs)
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    if kind == "md":
        return "".join(
            f"### essay_id = {name}\n{text}\n\n" for name, text in zip(_essay_names(rows), corrections, strict=True)
        )
    return "".join(" ".join(text.split()) + "\n" for text in corrections)


def format_m2(tokens: Sequence[str], annotators: Sequence[Sequence[M2Edit]]) -> str:
    lines = [f"S {' '.join(tokens)}"]
    for number, edits in enumerate(annotators):
        for edit in edits or [M2Edit(-1, -1, "noop", "-NONE-")]:
            lines.append(f"A {edit.start} {edit.end}|||{edit.type}|||{edit.correction}|||REQUIRED|||-NONE-|||{number}")
    return "\n".join(lines) + "\n\n"


def parse_marked(lines: Iterable[str]) -> list[MarkedSentence]:
    """A line without a label counts as correct."""
    sentences = []
    for block in blocks(lines):
        cells = [line.split("\t") for line in block]
        marks = tuple(len(row) > 1 and row[1].strip() == "i" for row in cells)
        sentences.append(MarkedSentence(tuple(row[0] for row in cells), marks))
    return sentences


def read_marked(path: Path) -> list[MarkedSentence]:
    lines = read_lines(path)
    for number, line in enumerate(lines, 1):
        if line.strip() and line.partition("\t")[2].strip() not in ("c", "i"):
            raise GreenpenError(f"Line {number} of {path} is not a token, a tab, and c or i: see docs/evaluation.md.")
    return parse_marked(lines)


def format_marked(sentence: MarkedSentence) -> str:
    pairs = zip(sentence.tokens, sentence.marks, strict=True)
    return "".join(f"{token}\t{'i' if wrong else 'c'}\n" for token, wrong in pairs) + "\n"


def _essay_names(rows: Sequence[Row]) -> list[str]:
    """The rows' documents where each has its own, else their numbers."""
    names = [row.document for row in rows]
    return names if all(names) and len(set(names)) == len(names) else [str(n + 1) for n in range(len(rows))]


def _parsed(path: Path, parts: dict[str, T], parse: Callable[[T], Row]) -> Iterator[Row]:
    for place, part in parts.items():
        try:
            yield parse(part)
        except (ValueError, TypeError, AttributeError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else error
            raise GreenpenError(f"{place} of {path} is malformed ({cause}): see docs/evaluation.md.") from error


def _parse_record(record: dict[str, object], language: Language) -> Row:
    references = record.get("references", [])
    texts = [record.get("source"), *references] if isinstance(references, list) else [None]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("`source` must be a string, and `references` a list of strings")
    plain = [detokenize(str(text).split(), language) if record.get("tokenized") else str(text) for text in texts]
    return Row(plain[0], tuple(plain[1:]), str(record.get("style") or "minimal"), str(record.get("doc") or ""))


def _parse_m2(block: list[str], language: Language) -> Row:
    if not block[0].startswith("S"):
        raise ValueError(f"a sentence must start with S: {block[0][:30]}")
    tokens = block[0].split()[1:]
    annotators: dict[int, list[M2Edit]] = defaultdict(list)
    for line in block[1:]:
        span, kind, correction, *_, annotator = line.removeprefix("A ").split("|||")
        start, end = map(int, span.split())
        annotators[int(annotator)] += [] if kind in ("noop", "UNK", "Um") else [M2Edit(start, end, kind, correction)]
    references = []
    for _, edits in sorted(annotators.items()) or [(0, [])]:
        corrected = list(tokens)
        for edit in sorted(edits, key=lambda edit: edit[:2])[::-1]:
            corrected[edit.start : edit.end] = edit.correction.split("||")[0].replace("-NONE-", "").split()
        references.append(detokenize(corrected, language))
    return Row(detokenize(tokens, language), tuple(references))

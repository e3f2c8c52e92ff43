"""The file formats of the word tasks: JSON Lines, and MLSP 2024's TSV."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from feedback.errors import GreenpenError
from feedback.evaluate.formats import read_lines

_QUOTED = re.compile(r'"(?:[^"]|"")*"')


@dataclass(frozen=True)
class WordItem:
    context: str
    target: str
    complexity: float | None = None
    substitutes: tuple[str, ...] | None = None
    """In gold data, repeated as often as annotators gave them."""
    given: dict[str, Any] | list[str] = field(default_factory=dict, compare=False)
    """The JSON object, or the TSV's id, language, context and target."""
    line: int = 0

    def answered(self, complexity: float, substitutes: Iterable[str]) -> str:
        """The line as it was given, with these answers."""
        if isinstance(self.given, list):
            return "\t".join([*self.given, str(complexity), *substitutes])
        return json.dumps(self.given | {"complexity": complexity, "substitutes": list(substitutes)}, ensure_ascii=False)


def read_word_items(path: Path) -> list[WordItem]:
    return parse_word_items(read_lines(path), str(path))


def parse_word_items(lines: Iterable[str], name: str) -> list[WordItem]:
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    is_tsv = bool(numbered) and "\t" in numbered[0][1] and not numbered[0][1].lstrip().startswith("{")
    has_header = is_tsv and numbered[0][1].lower().split("\t")[2:4] == ["context", "target"]
    items = []
    for number, line in numbered[has_header:]:
        try:
            items.append((_parse_cells if is_tsv else _parse_object)(line, number))
        except (ValueError, TypeError, RecursionError) as error:
            cause = "it is not JSON" if isinstance(error, json.JSONDecodeError | RecursionError) else error
            raise GreenpenError(f"Line {number} of {name} is malformed ({cause}): see docs/words.md.") from error
    return items


def _parse_object(line: str, number: int) -> WordItem:
    given = json.loads(line)
    if not isinstance(given, dict) or not all(isinstance(given.get(key), str) for key in ("context", "target")):
        raise TypeError("it needs `context` and `target`, both strings")
    json.dumps(given, ensure_ascii=False).encode()
    complexity, substitutes = given.get("complexity"), given.get("substitutes")
    if substitutes is not None and not (isinstance(substitutes, list) and all(isinstance(s, str) for s in substitutes)):
        raise TypeError("`substitutes` must be a list of strings")
    rating = None if complexity is None else float(complexity)
    return _checked(
        WordItem(
            given["context"],
            given["target"],
            rating,
            None if substitutes is None else tuple(substitutes),
            given,
            number,
        )
    )


def _parse_cells(line: str, number: int) -> WordItem:
    given = line.split("\t")
    # A spreadsheet quotes a cell that has quotation marks in it.
    cells = [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in given]
    if len(cells) < 4:
        raise ValueError("it needs an id, a language, a context and a target, with tabs between them")
    rest = [cell.strip() for cell in cells[4:] if cell.strip()]
    rating = float(rest.pop(0)) if rest and rest[0].lstrip("-").replace(".", "", 1).isdecimal() else None
    return _checked(WordItem(cells[2], cells[3], rating, tuple(rest) or None, given[:4], number))


def _checked(item: WordItem) -> WordItem:
    if not item.target.strip():
        raise ValueError("the target is empty")
    if item.complexity is not None and not math.isfinite(item.complexity):
        raise ValueError("the complexity is not a number")
    return item

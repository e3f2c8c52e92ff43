"""Writes CSV that a spreadsheet shows as it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"(?:^|[;\t\r\n])(?=[\s\"]*[=+@＝＋－＠-])")


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel garbles the accents."""
    written = io.StringIO()
    csv.writer(written, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return written.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """Where the list separator is a semicolon, Excel starts a new cell after each one, quoted or not."""
    if not isinstance(cell, str):
        return cell
    return _FORMULA.sub(r"\g<0>'", cell)

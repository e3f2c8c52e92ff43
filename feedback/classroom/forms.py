"""Reads a form's CSV, with a pupil to a row."""

import csv
from collections import Counter
from io import StringIO
from itertools import zip_longest

import regex

from feedback.documents.reading import LARGEST_FILE
from feedback.errors import GreenpenError
from feedback.text.files import decode

_NAME = regex.compile(
    r"name\b|pupil|student|schüler|nombre|apellido|alumn|nom\b|nome|jméno|namn|nimi|ім.я|прізвище|имя", regex.I
)
_NO_NAME = regex.compile(r"[\d\W]*(?:[AP]M\b.*|GMT.*)?", regex.I)
"""A time stamp or a number."""

csv.field_size_limit(LARGEST_FILE)


def form_rows(content: bytes, file: str) -> list[tuple[int, str, str]]:
    """Each row's number, pupil and essay. The essays are in the column with the most text."""
    rows = _table(decode(content, file), file)
    # A title may stand above the headings, and there may be no headings at all.
    top = next((number for number, row in enumerate(rows[:10]) if _has_headings(row)), None)
    header, *body = rows[top or 0 :] or [[]]
    if any(any(row[len(header) :]) for row in body):
        raise GreenpenError(f"{file} has a row with more cells than headings: export it again.")
    columns = list(zip_longest(header, *body, fillvalue=""))
    essays = max(columns, key=lambda column: sum(len(cell.split()) for cell in column[bool(body) :]), default=[""])
    others = [column for column in columns if column is not essays and not all(map(_NO_NAME.fullmatch, column[1:]))]
    names = [column for column in others if _is_name_heading(column[0])] or others[:1]
    found = [
        (number, " ".join(column[row] for column in names).strip() or f"Row {number}", essays[row].strip())
        for row, number in enumerate(range((top or 0) + 1, len(rows) + 1))
        if any(column[row].strip() for column in columns) and (row or (top is None and len(essays[0].split()) > 3))
    ]
    if not found:
        raise GreenpenError(f"{file} has no essays: it needs a row of headings, then a row for each pupil.")
    return found


def _table(text: str, file: str) -> list[list[str]]:
    """Read with the delimiter that gives the most rows of one width."""
    tables, fault = [], None
    for delimiter in ",;\t":
        try:
            tables.append(
                list(csv.reader(StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True))
            )
        except csv.Error as error:
            fault = error
    if not tables:
        raise GreenpenError(f"{file} is not well-formed CSV ({fault}): export it again.")
    return max(tables, key=lambda rows: max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0))


def _has_headings(row: list[str]) -> bool:
    return sum(map(bool, row)) > 1 and any(map(_is_name_heading, row))


def _is_name_heading(cell: str) -> bool:
    return bool(_NAME.search(cell)) and len(cell.split()) <= 6 and not regex.search(r"(?i)\d|mail|\.\s*$", cell)

"""Reads a form's CSV, with a pupil to a row."""

import csv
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
    text = decode(content, file)
    delimiter = max(",;\t", key=regex.sub(r'"[^"]*"', "", text[:20_000]).partition("\n")[0].count)
    try:
        header, *rows = list(csv.reader(StringIO(text, newline=""), delimiter=delimiter, strict=True)) or [[]]
    except csv.Error as error:
        raise GreenpenError(f"{file} is not well-formed CSV ({error}): export it again.") from error
    if not any(map(any, rows)):
        raise GreenpenError(f"{file} has no essays: it needs a row of headings, then a row for each pupil.")
    if any(any(row[len(header) :]) for row in rows):
        raise GreenpenError(f"{file} has a row with more cells than headings: export it again.")
    columns = list(zip_longest(header, *rows, fillvalue=""))
    essays = max(columns, key=lambda column: sum(len(cell.split()) for cell in column[1:]))
    others = [column for column in columns if column is not essays and not all(map(_NO_NAME.fullmatch, column[1:]))]
    names = [column for column in others if _NAME.search(column[0]) and "mail" not in column[0].lower()] or others[:1]
    # Without headings, the first row is an essay too.
    first = 0 if len(essays[0].split()) > 3 and not any(_NAME.search(column[0]) for column in others) else 1
    return [
        (row + 1, " ".join(column[row] for column in names).strip() or f"Row {row + 1}", essays[row])
        for row in range(first, len(essays))
        if any(column[row].strip() for column in columns)
    ]

"""Pupils' names, which also name their files."""

import unicodedata
from collections.abc import Sequence
from itertools import count

import regex
from pathvalidate import sanitize_filename

from feedback.classroom.work import Essay


def free_name(name: str, others: Sequence[Essay]) -> str:
    name, taken = file_name(name), {essay.name.casefold() for essay in others}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(own for own in names if own.casefold() not in taken)


def file_name(name: str, longest: int = 50) -> str:
    """A name that is safe for a file on any system. The usual length leaves room for a number and an ending."""
    plain = regex.sub(r"[\p{Cc}\p{Cf}]", "", unicodedata.normalize("NFC", name))
    return sanitize_filename(" ".join(plain.split()).lstrip(".-=+@ ")[:longest], "_") or "essay"

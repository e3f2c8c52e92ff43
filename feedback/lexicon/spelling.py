"""Comparisons of two spellings."""

import re
import unicodedata

from rapidfuzz.distance import Levenshtein, Prefix

from feedback.languages import Language

_ACCENTS = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"(.)\1+")
LONGEST_ENDING = 4


def without_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def skeleton(text: str, language: Language) -> str:
    """What is left of lower-case text without accents, doubled letters and sound-alike spellings."""
    text = without_accents(text).replace("'", "").replace("-", "").replace(" ", "")
    for rule in language.sounds_alike.split():
        written, _, heard = rule.partition(">")
        text = text.replace(written, heard)
    return _DOUBLED.sub(r"\1", text)


def ending_change(word: str, other: str) -> str | None:
    """`e>er` for "meine" and "meiner"; None unless the two differ only in a short ending."""
    stem = Prefix.similarity(word, other)
    if word == other or stem < min(2, len(word) - 1, len(other) - 1) or stem == 0:
        return None
    if max(len(word), len(other)) - stem > LONGEST_ENDING:
        return None
    if stem in (len(word), len(other)):
        stem -= 1
    return f"{word[stem:]}>{other[stem:]}"


def letter_changes(word: str, other: str) -> list[str]:
    """Each differing stretch as `from>to`. An added or dropped letter comes with the letter before it."""
    word, other = f"^{word}", f"^{other}"
    changes = []
    for tag, start, end, other_start, other_end in Levenshtein.opcodes(word, other).as_list():
        if tag != "equal":
            context = "" if tag == "replace" else word[start - 1]
            changes.append(f"{context}{word[start:end]}>{context}{other[other_start:other_end]}")
    return changes

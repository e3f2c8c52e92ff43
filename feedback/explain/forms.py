"""Which features a form can have at all. The tagger cannot say: it reads a wrong form as its context wants it."""

import json
import lzma
from collections.abc import Iterator, Mapping
from pathlib import Path

from feedback.explain.tagging import TaggedWord

FEATURES = ("Case", "Gender", "Number", "Person", "Tense", "Mood", "VerbForm", "Definite", "Degree")
LONGEST_ENDING = 4
_SAME_PARADIGM = {"AUX": "VERB", "PROPN": "NOUN", "PRON": "DET"}


def forms_path(models: Path, code: str) -> Path:
    return models / "forms" / f"{code}.json.xz"


def bundle_of(tags: Mapping[str, str]) -> str:
    return " ".join(tags.get(name, "_") for name in FEATURES)


def keys_of(word: str, word_class: str) -> Iterator[str]:
    """The whole form, then ever shorter endings."""
    paradigm = _SAME_PARADIGM.get(word_class, word_class)
    yield f"{paradigm} {word}"
    yield from (f"{paradigm} -{word[-length:]}" for length in range(min(LONGEST_ENDING, len(word)), 0, -1))


class Forms:
    def __init__(self, models: Path, code: str) -> None:
        path = forms_path(models, code)
        self._bundles: dict[str, list[str]] = json.loads(lzma.decompress(path.read_bytes())) if path.exists() else {}

    def differences(self, old: str, new: TaggedWord, must_differ: bool = False) -> list[frozenset[str]]:
        """For each reading of `old` that is closest to `new`, commonest first, the features that differ."""
        bundles = next(filter(None, map(self._bundles.get, keys_of(old, new.word_class))), [])
        found = [
            frozenset(
                name
                for name, value in zip(FEATURES, bundle.split(), strict=True)
                if value != "_" and new.tags.get(name, value) not in value.split(",")
            )
            for bundle in bundles
        ]
        found = [names for names in found if names or not must_differ]
        return [names for names in found if len(names) == min(map(len, found))]

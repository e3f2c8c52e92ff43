"""A review and its parts: the one source of the JSON. Offsets count code points of the text as given."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

Kind = Literal["error", "style"]


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    original: str
    replacement: str
    type: str
    kind: Kind
    confidence: float
    explanation: str
    topic: str
    """The finer kind that learners see: a key of `feedback.explain.topics.TOPICS`."""


@dataclass(frozen=True)
class Flag:
    """A word that the detector doubts and no edit covers."""

    start: int
    end: int
    probability: float


@dataclass(frozen=True)
class Word:
    """A hard word."""

    start: int
    end: int
    complexity: float
    level: str
    """An estimate of the CEFR level at which learners know it."""


@dataclass(frozen=True)
class Unchecked:
    start: int
    end: int
    reason: str


@dataclass(frozen=True)
class Review:
    text: str
    language: str
    style: str
    engine: str
    corrected: str
    edits: tuple[Edit, ...] = ()
    flags: tuple[Flag, ...] = ()
    words: tuple[Word, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    notices: tuple[str, ...] = ()
    """Why the built-in engine stood in for the one named, where it had to."""

    def to_dict(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)

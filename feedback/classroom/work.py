"""A class as the teacher has it, and the one file that holds it."""

import json
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from feedback.choices import Depth, ExplanationLanguage, Style
from feedback.errors import GreenpenError
from feedback.explain.topics import TOPICS

FORMAT, VERSION = "greenpen-class", 1
SUFFIX = ".greenpen"
DOUBT, COMMENT = "doubt", "comment"
"""The topics of marks that have no correction."""

Decision = Literal["open", "accepted", "rejected"]


class _Record(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", validate_assignment=True)


class Settings(_Record):
    language: str = ""
    """Empty until it is chosen, or detected from the essays."""
    style: Style = "minimal"
    depth: Depth = "answer"
    explain_in: ExplanationLanguage = "en"
    focus: list[str] = []
    """Topics; none means all."""
    cap: int | None = Field(default=None, ge=1)

    @field_validator("focus")
    @classmethod
    def _are_topics(cls, focus: list[str]) -> list[str]:
        if unknown := [topic for topic in focus if topic not in TOPICS]:
            raise ValueError(f"there is no kind of error {unknown[0]!r}: choose among {', '.join(TOPICS)}")
        return focus


class Mark(_Record):
    start: int = Field(ge=0)
    end: int = Field(ge=0)
    replacement: str | None = None
    topic: str
    explanation: str = ""
    confidence: float = 1.0
    by_teacher: bool = False
    decision: Decision = "open"
    """Her decision on this very mark. Class-wide ones are applied when it is read."""
    comment: str = ""

    @property
    def key(self) -> tuple[int, int, str | None]:
        return self.start, self.end, self.replacement

    def overlaps(self, other: "Mark") -> bool:
        return (self.start < other.end and other.start < self.end) or (self.start, self.end) == (other.start, other.end)


class Skipped(_Record):
    start: int
    end: int
    reason: str


class Draft(_Record):
    text: str = ""
    marks: list[Mark] = []

    @model_validator(mode="after")
    def _marks_lie_in_the_text(self) -> Self:
        topics = {*TOPICS, DOUBT, COMMENT}
        if not all(mark.start <= mark.end <= len(self.text) and mark.topic in topics for mark in self.marks):
            raise ValueError("a mark lies outside its text, or is of no known kind")
        return self


class Essay(Draft):
    id: str
    name: str
    file: str
    word_file: bytes | None = None
    """The original, where it was a .docx."""
    problem: str = ""
    """Why it cannot be marked."""
    language: str = ""
    """Set where the teacher has it marked in another language than the class's."""
    marked_with: str = ""
    """The settings under which `marks` were made."""
    unchecked: list[Skipped] = []
    notices: list[str] = []
    reviewed: bool = False
    note: str = ""
    earlier: Draft | None = None
    """The first draft, with the marks that the teacher let stand."""

    @property
    def is_marked(self) -> bool:
        return bool(self.marked_with) and not self.problem


class ClassWork(_Record):
    format: Literal["greenpen-class"] = "greenpen-class"
    version: int = VERSION
    settings: Settings = Settings()
    essays: list[Essay] = []
    known_words: list[str] = []
    comments: list[str] = []
    approved_topics: list[str] = []
    rejected_edits: list[tuple[str, str]] = []
    """Originals and their replacements."""
    exported: dict[str, str] = {}
    """The digest of each file as it was last written, by which a file that she has edited since is told."""

    @classmethod
    def parse(cls, content: bytes, name: str) -> "ClassWork":
        try:
            saved = json.loads(content)
            if saved["format"] == FORMAT and saved["version"] > VERSION:
                raise GreenpenError(f"{name} was saved by a newer Greenpen: update this one to open it.")
            return cls.model_validate_json(content)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise GreenpenError(f"{name} is damaged or is not a saved class: open another copy.") from error

    def marked_by_name(self) -> list[Essay]:
        return sorted((essay for essay in self.essays if essay.is_marked), key=lambda essay: essay.name.casefold())

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=1).encode()

    def change_settings(self, changes: dict[str, object]) -> None:
        try:
            self.settings = Settings.model_validate(self.settings.model_dump() | changes)
        except ValidationError as error:
            fault = error.errors()[0]
            raise GreenpenError(f"The setting {fault['loc'][0]} is wrong. {fault['msg']}.") from error

"""The HTTP API: the same reviews as the command's JSON, with offsets in code points."""

from typing import Any

from fastapi import APIRouter
from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from feedback.choices import ExplanationLanguage, Level, Style
from feedback.results import Review
from feedback.review import LONGEST_TEXT, Reviewer
from feedback.web.answers import Fault
from feedback.words.lookup import LONGEST_TARGET

_FAULTS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Fault, "description": "The request is malformed, too large, or not allowed."},
    503: {"model": Fault, "description": "A model could not be downloaded or prepared."},
}


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    lang: str | None = Field(None, validation_alias=AliasChoices("lang", "language"), examples=["en"])
    """A code such as `de` or `de-CH`. Detected when left out."""


class ReviewRequest(_Request):
    text: str = Field(json_schema_extra={"maxLength": LONGEST_TEXT}, examples=["She go to school."])
    style: Style = "minimal"
    level: Level = "B1"
    explain_in: ExplanationLanguage = "en"
    known_words: list[str] = []


class WordRequest(_Request):
    context: str = Field(json_schema_extra={"maxLength": LONGEST_TEXT}, examples=["He purchased two cars."])
    target: str = Field(min_length=1, max_length=LONGEST_TARGET, examples=["purchased"])


class WordAnswer(BaseModel):
    context: str
    target: str
    complexity: float
    substitutes: list[str]
    notices: list[str]


def api_routes(reviewer: Reviewer) -> APIRouter:
    router = APIRouter(prefix="/api", responses=_FAULTS)

    @router.post("/review")
    def review(body: ReviewRequest) -> Review:
        """Corrections, doubts and hard words. What could not be checked is listed in `unchecked`."""
        return reviewer.review(**body.model_dump())

    @router.post("/words")
    def words(body: WordRequest) -> WordAnswer:
        """How hard a word or phrase is in its context, from 0 to 1, and up to ten simpler ones, best first."""
        verdict = reviewer.word(body.context, body.target, body.lang)
        return WordAnswer(
            context=body.context,
            target=body.target,
            complexity=verdict.complexity,
            substitutes=list(verdict.substitutes),
            notices=[verdict.notice] if verdict.notice else [],
        )

    return router

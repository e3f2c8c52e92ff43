"""Answers the editor's requests."""

from bisect import bisect_left
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from feedback.errors import GreenpenError
from feedback.explain.wording import DOUBT, type_name
from feedback.languages import find_language
from feedback.quality import describe_quality
from feedback.results import Review
from feedback.review import Reviewer

STAGE = 2500
"""Characters reviewed for one request, so that a long text fills in from the top and holds nobody up."""


class _Request(BaseModel):
    text: Any
    language: str = ""
    style: str = "minimal"
    stage: int = Field(0, ge=0)


def answer(reviewer: Reviewer, request: object) -> dict[str, Any]:
    """Errors come back as data, because Gradio turns an exception into an empty answer."""
    try:
        asked = _Request.model_validate(request)
        text, part = str(asked.text), range(asked.stage * STAGE, (asked.stage + 1) * STAGE)
        review = reviewer.review(text, asked.language or None, asked.style, part=part)
        language = find_language(review.language)
        return {
            "findings": _findings(review),
            "language": language.tag,
            "languageName": language.name,
            "quality": describe_quality(reviewer.builtin.files, language),
            "progress": min(part.stop / max(len(text), 1), 1),
        }
    except ValidationError:
        return {"error": "The page sent a request that Greenpen does not understand: reload it."}
    except GreenpenError as error:
        return {"error": str(error)}


def _findings(review: Review) -> list[dict[str, Any]]:
    wide = [index for index, character in enumerate(review.text) if character > "\uffff"]

    def finding(
        start: int, end: int, kind: str, title: str, note: str, replacement: str | None = None
    ) -> dict[str, Any]:
        # JavaScript counts a character beyond the basic plane twice.
        span = {"from": start + bisect_left(wide, start), "to": end + bisect_left(wide, end)}
        return span | {"kind": kind, "title": title, "note": note, "replacement": replacement}

    return [
        *(
            finding(
                edit.start, edit.end, edit.kind, type_name(edit.type, edit.kind), edit.explanation, edit.replacement
            )
            for edit in review.edits
        ),
        *(finding(flag.start, flag.end, "doubt", "Look again", DOUBT) for flag in review.flags),
        *(finding(part.start, part.end, "unchecked", "Not checked", part.reason) for part in review.unchecked),
    ]

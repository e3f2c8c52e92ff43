"""The learner's editor's routes. They keep nothing between requests, and their offsets count UTF-16 units."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from typing import Any

import regex
from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel, Field
from rapidfuzz.distance import Indel

from feedback.choices import EXPLANATION_LANGUAGES
from feedback.classroom.intake import LARGEST_CLASS, MOST_FILES
from feedback.documents.reading import LARGEST_FILE, read_document
from feedback.errors import GreenpenError
from feedback.explain.catalogue import catalogue, translator
from feedback.explain.topics import DOUBT, TOPICS
from feedback.glossary import glossary
from feedback.languages import ALL_LANGUAGES
from feedback.placing import Answered, Asked, Finding
from feedback.practice.attempts import judge_attempt
from feedback.practice.summary import summarise
from feedback.quality import describe_quality
from feedback.results import Edit, Flag, Unchecked, Word
from feedback.review import LONGEST_TEXT, Reviewer, check_input
from feedback.text.splicing import Splice
from feedback.text.spreadsheet import to_csv
from feedback.text.utf16 import Utf16
from feedback.web.answers import attachment
from feedback.web.examples import EXAMPLES

_WORD_OR_GAP = regex.compile(r"[\w'’]+|\s+|\X")


class _Text(BaseModel):
    text: str
    language: str = ""
    style: str = "minimal"
    ui: str = "en"
    level: str = "A1"
    words: list[str] = []

    def asked(self, reviewer: Reviewer) -> Asked:
        check_input(self.text, self.style)
        language = reviewer.language_of(self.text, self.language)
        return Asked(self.text, language, self.style, True, self.level, self.ui, frozenset(self.words))


class _Range(BaseModel):
    start: int = Field(alias="from", ge=0)
    end: int = Field(alias="to", ge=0)
    replacement: str = Field("", max_length=1000)

    def splice(self, text: str) -> Splice:
        start, end = sorted(map(Utf16(text).offset, (self.start, self.end)))
        return Splice(start, end, self.replacement)


class _Attempt(_Text):
    edit: _Range
    attempt: _Range


class _Place(_Text):
    place: _Range


class _History(_Text):
    earlier: list[str] = Field([], max_length=300)
    focus: list[str] = []


class _Versions(BaseModel):
    before: str
    after: str


def editor_routes(reviewer: Reviewer) -> APIRouter:
    router = APIRouter(prefix="/greenpen/editor", include_in_schema=False)

    @router.get("/setup")
    def setup(request: Request) -> dict[str, Any]:
        return {
            "isTeacher": request.state.is_teacher,
            "servesClass": request.state.serves_class,
            "remoteHost": reviewer.chat.remote_host if reviewer.chat else None,
            "longestText": LONGEST_TEXT,
            "largestFile": LARGEST_FILE,
            "largestClass": LARGEST_CLASS,
            "mostFiles": MOST_FILES,
            "languages": {code: language.has_correction for code, language in ALL_LANGUAGES.items()},
            "pageLanguages": EXPLANATION_LANGUAGES,
            "topics": {topic: own._asdict() for topic, own in (TOPICS | {"doubt": DOUBT}).items()},
            "examples": EXAMPLES,
        }

    @router.get("/messages/{code}")
    def messages(code: str) -> dict[str, str]:
        return catalogue(code)

    @router.post("/check")
    def check(body: _Text) -> Response:
        lines = (json.dumps(line) + "\n" for line in _checked(reviewer, body.asked(reviewer)))
        return StreamingResponse(lines, media_type="application/x-ndjson", headers={"x-accel-buffering": "no"})

    @router.post("/attempt")
    def attempt(body: _Attempt) -> dict[str, str]:
        text, language = body.text, body.asked(reviewer).language
        return {"outcome": judge_attempt(reviewer, text, body.edit.splice(text), body.attempt.splice(text), language)}

    @router.post("/word")
    def word(body: _Place) -> dict[str, Any]:
        start, end, _ = body.place.splice(body.text)
        found, units = reviewer.word_at(body.text, start, end, body.asked(reviewer).language), Utf16(body.text)
        substitutes = [
            units.span(*item.change[:2]) | {"text": item.text, "replacement": item.change.replacement}
            for item in found.substitutes
        ]
        return {
            "complexity": found.complexity,
            "level": found.level,
            "substitutes": substitutes,
            "notice": found.notice,
        }

    @router.post("/glossary")
    def export_glossary(body: _Text) -> Response:
        return attachment("glossary.csv", to_csv(glossary(reviewer, body.asked(reviewer))))

    @router.post("/summary")
    def summary(body: _History) -> dict[str, Any]:
        return asdict(summarise(reviewer, body.asked(reviewer), body.earlier, body.focus))

    @router.post("/diff")
    def diff(body: _Versions) -> list[tuple[str, str]]:
        check_input(body.before)
        check_input(body.after)
        old, new = _WORD_OR_GAP.findall(body.before), _WORD_OR_GAP.findall(body.after)
        return [
            (kind, "".join(new[low:high] if kind == "insert" else old[start:end]))
            for kind, start, end, low, high in Indel.opcodes(old, new).as_list()
        ]

    @router.post("/open")
    async def open_document(request: Request, name: str) -> dict[str, str]:
        text = await run_in_threadpool(read_document, await request.body(), name)
        check_input(text)
        return {"text": text}

    return router


def _checked(reviewer: Reviewer, asked: Asked) -> Iterator[dict[str, Any]]:
    """A line for each sentence. Only the last line says that the check is whole."""
    units, translate = Utf16(asked.text), translator(asked.explain_in)
    try:
        quality = describe_quality(reviewer.builtin.files, asked.language, translate)
        yield {"language": asked.language.tag, "corrects": asked.language.has_correction, "quality": quality}
        with closing(reviewer.stream(asked)) as parts:
            for part in parts:
                sentence = units.span(part.start, part.end)
                shown = (_for_editor(own, units) for own in part.findings)
                yield {"upTo": sentence["to"], "found": [own | {"sentence": sentence} for own in shown if own]}
        yield {"done": True}
    except GreenpenError as error:
        yield {"error": str(error)}


def _for_editor(finding: Finding, units: Utf16) -> dict[str, Any]:
    if isinstance(finding, Answered):
        return {"kind": "notice", "note": finding.stand_in} if finding.stand_in else {}
    span = units.span(finding.start, finding.end) | {"replacement": None}
    match finding:
        case Edit(kind=kind, topic=topic, explanation=note, replacement=replacement):
            return span | {"kind": kind, "topic": topic, "note": note, "replacement": replacement}
        case Flag():
            return span | {"kind": "doubt", "topic": "doubt"}
        case Word(level=level):
            return span | {"kind": "hard", "level": level}
        case Unchecked(reason=reason):
            return span | {"kind": "unchecked", "note": reason}

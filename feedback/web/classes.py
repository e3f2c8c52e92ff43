"""The Class tab's routes, which only the teacher reaches."""

from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import BaseModel, Field

from feedback.classroom import decisions, drafts, intake
from feedback.classroom.exports import bundle, pages
from feedback.classroom.names import free_name
from feedback.classroom.statistics import kinds_of_error
from feedback.classroom.work import SUFFIX, ClassWork, Decision, Essay, Mark
from feedback.errors import GreenpenError
from feedback.languages import find_language
from feedback.text.identify import identify
from feedback.text.utf16 import Utf16
from feedback.web.access import TEACHER_PATH
from feedback.web.answers import attachment
from feedback.web.class_views import essay_view, overview
from feedback.web.desk import Desk


class _Shared(BaseModel):
    """What holds for the whole class. A field that is left out stays as it is."""

    settings: dict[str, Any] = {}
    known_words: list[str] = []
    comments: list[str] = []
    approved_topics: list[str] = []
    rejected_edits: list[tuple[str, str]] = []


class _AboutEssay(BaseModel):
    name: str = ""
    note: str = ""
    reviewed: bool = False
    mark_anyway: bool = False


class _AboutMark(BaseModel):
    start: int = Field(alias="from", ge=0)
    end: int = Field(alias="to", ge=0)
    replacement: str | None = None
    action: Literal["decide", "comment", "change", "add", "reject_everywhere"]
    decision: Decision = "open"
    comment: str = ""
    changed_to: str = ""
    topic: str = "word_choice"


def class_routes(desk: Desk) -> APIRouter:
    router = APIRouter(prefix=f"{TEACHER_PATH}class", include_in_schema=False)

    @router.get("")
    def whole_class() -> dict[str, Any]:
        with desk.lock:
            return overview(desk)

    @router.post("/upload")
    async def upload(request: Request, name: str) -> dict[str, Any]:
        """One file, as the body itself: a form would be spooled to a shared temporary folder."""
        return await run_in_threadpool(_take, desk, name, await request.body())

    @router.post("/do/{action}")
    def do(action: Literal["mark", "stop", "close", "second-drafts"]) -> dict[str, Any]:
        with desk.lock:
            if action == "second-drafts":
                desk.open(drafts.follow_on(desk.work), first_drafts=desk.work)
            elif action == "close":
                desk.open(ClassWork())
            elif action == "mark":
                desk.start_marking()
            else:
                desk.stop_marking()
            return overview(desk)

    @router.post("/shared")
    def share(body: _Shared) -> dict[str, Any]:
        with desk.changing():
            if body.settings.get("language"):
                find_language(str(body.settings["language"]))
            desk.work.change_settings(body.settings)
            for name in body.model_fields_set - {"settings"}:
                setattr(desk.work, name, getattr(body, name))
            if body.settings.keys() & {"language", "style", "explain_in"}:
                desk.start_marking()
            return overview(desk)

    @router.get("/essays/{identity}")
    def essay(identity: str) -> dict[str, Any]:
        with desk.lock:
            return essay_view(desk.work, desk.essay(identity))

    @router.post("/essays/{identity}")
    def change_essay(identity: str, body: _AboutEssay) -> dict[str, Any]:
        with desk.changing():
            own = desk.essay(identity)
            for name in body.model_fields_set & {"note", "reviewed"}:
                setattr(own, name, getattr(body, name))
            if body.name.strip():
                own.name = free_name(body.name, [other for other in desk.work.essays if other is not own])
            if body.mark_anyway:
                found = identify(own.text)
                own.language = found.code if found.has_correction else desk.work.settings.language
                desk.start_marking()
            return essay_view(desk.work, own)

    @router.post("/essays/{identity}/marks")
    def change_mark(identity: str, body: _AboutMark) -> dict[str, Any]:
        with desk.changing():
            _change_mark(desk.work, desk.essay(identity), body)
            return essay_view(desk.work, desk.essay(identity))

    @router.post("/save")
    def save() -> Response:
        with desk.lock:
            desk.unsaved = False
            return attachment(f"class{SUFFIX}", desk.work.to_bytes())

    @router.post("/export")
    def export() -> Response:
        return attachment("marked-class.zip", bundle.as_zip(desk.copy(), desk.reviewer))

    @router.get("/report")
    def report() -> Response:
        work = desk.copy()
        return _page(pages.report(work, kinds_of_error(work, desk.reviewer)))

    @router.get("/print")
    def print_all() -> Response:
        work = desk.copy()
        return _page(pages.handout(work, work.marked_by_name()))

    return router


def _page(content: bytes) -> Response:
    return Response(content, media_type="text/html", headers={"cache-control": "no-store"})


def _take(desk: Desk, name: str, content: bytes) -> dict[str, Any]:
    if name.endswith(SUFFIX):
        work = ClassWork.parse(content, name)
        with desk.lock:
            desk.open(work)
            return overview(desk)
    with desk.changing():
        intake.take_in(desk.work, [intake.Handed(name, len(content), lambda: content)])
        if desk.first_drafts:
            drafts.pair_drafts(desk.first_drafts, desk.work.essays)
        return overview(desk)


def _change_mark(work: ClassWork, essay: Essay, body: _AboutMark) -> None:
    start, end = sorted(map(Utf16(essay.text).offset, (body.start, body.end)))
    if body.comment.strip() and body.comment not in work.comments:
        work.comments = [*work.comments, body.comment]
    if body.action == "add":
        own = Mark(start=start, end=end, replacement=body.changed_to, topic=body.topic, comment=body.comment)
        return decisions.add_mark(work, essay, own)
    mark = next((mark for mark in essay.marks if mark.key == (start, end, body.replacement)), None)
    if mark is None:
        raise GreenpenError("This mark is no longer there: open the essay again.")
    if body.action == "decide":
        decisions.decide(essay, mark, body.decision)
    elif body.action == "comment":
        mark.comment = body.comment
    elif body.action == "change":
        own = Mark(start=start, end=end, replacement=body.changed_to, topic=mark.topic, comment=mark.comment)
        decisions.add_mark(work, essay, own)
    else:
        work.rejected_edits = [*dict.fromkeys([*work.rejected_edits, decisions.class_edit(essay, mark)])]
        mark.decision = "open"
    return None

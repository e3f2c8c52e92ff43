"""The open class, and one essay of it, as the Class tab draws them."""

from typing import Any

from feedback.classroom import decisions, drafts, marking
from feedback.classroom.work import COMMENT, DOUBT, ClassWork, Essay, Mark
from feedback.text.utf16 import Utf16
from feedback.web.desk import Desk


def overview(desk: Desk) -> dict[str, Any]:
    work, waiting = desk.work, {essay.id for essay in marking.waiting(desk.work)}
    essays = [
        essay.model_dump(include={"id", "name", "problem", "reviewed"})
        | {
            "waiting": essay.id in waiting,
            "hasText": bool(essay.text),
            "marks": len(decisions.standing(work, essay)),
        }
        for essay in sorted(work.essays, key=lambda essay: essay.name.casefold())
    ]
    shared = work.model_dump(include={"settings", "known_words", "comments", "approved_topics", "rejected_edits"})
    status = {"marking": desk.is_marking, "failure": desk.failure, "unsaved": desk.unsaved}
    return shared | status | {"essays": essays, "secondDrafts": desk.first_drafts is not None}


def essay_view(work: ClassWork, essay: Essay) -> dict[str, Any]:
    units, shown, progress = Utf16(essay.text), decisions.shown(work, essay), drafts.progress(work, essay)

    def finding(mark: Mark) -> dict[str, Any]:
        kind = mark.topic if mark.topic in (DOUBT, COMMENT, "style") else "error"
        again = progress and mark.replacement is not None and kind == "error"
        return (
            units.span(mark.start, mark.end)
            | mark.model_dump(include={"replacement", "topic", "confidence", "comment", "by_teacher"})
            | {"kind": kind, "note": mark.explanation, "shown": mark in shown}
            | {"decision": decisions.decision_on(work, essay, mark)}
            | {"draft": ("new" if mark in progress.new else "still") if progress and again else None}
        )

    skipped = [
        units.span(part.start, part.end) | {"kind": "unchecked", "note": part.reason, "replacement": None}
        for part in essay.unchecked
    ]
    fixed = (
        [[essay.earlier.text[mark.start : mark.end], mark.replacement] for mark in progress.fixed]
        if progress and essay.earlier
        else []
    )
    return essay.model_dump(include={"id", "name", "text", "note", "problem", "notices", "reviewed"}) | {
        "findings": [*map(finding, essay.marks), *skipped] if essay.is_marked else [],
        "progress": progress and {"fixed": fixed, "still": len(progress.still_there), "new": len(progress.new)},
    }

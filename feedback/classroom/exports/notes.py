"""What a pupil is told at each mark, at the depth that the teacher chose."""

from dataclasses import dataclass

import regex

from feedback.classroom import work as records
from feedback.classroom.decisions import shown
from feedback.classroom.work import ClassWork, Essay
from feedback.explain.catalogue import N_, translator
from feedback.explain.topics import DOUBT, NOT_CHECKED, TOPICS, Topic

_TOPICS = TOPICS | {records.DOUBT: Topic(DOUBT.name, ""), records.COMMENT: Topic(N_("Comment"), "")}
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)\S+[^\S\n]*\Z"), regex.compile(r"[^\S\n]*\w+")


@dataclass(frozen=True)
class Note:
    start: int
    end: int
    replacement: str | None
    """Only where the answer is shown."""
    title: str
    text: str
    hint: str = ""
    """For a pupil who asks for more."""

    @property
    def comment(self) -> str:
        return ": ".join(filter(None, (self.title, self.text)))


def notes_for(work: ClassWork, essay: Essay) -> list[Note]:
    depth, translate = work.settings.depth, translator(work.settings.explain_in)
    notes = []
    for mark in shown(work, essay):
        name, hint = map(translate, _TOPICS[mark.topic])
        if depth == "answer" and mark.replacement is not None:
            notes.append(Note(*mark.key, name, f"{mark.explanation} {mark.comment}".strip()))
        elif depth == "underline" and mark.topic != records.COMMENT:
            more = f"{name}. {hint}" if hint else ""
            notes.append(
                Note(*_visible(essay.text, mark.start, mark.end), None, translate(DOUBT.name), mark.comment, more)
            )
        else:
            notes.append(
                Note(*_visible(essay.text, mark.start, mark.end), None, name, f"{hint} {mark.comment}".strip())
            )
    notes += [Note(part.start, part.end, None, translate(NOT_CHECKED), part.reason) for part in essay.unchecked]
    return sorted(notes, key=lambda note: (note.start, note.end))


def _visible(text: str, start: int, end: int) -> tuple[int, int]:
    """Something missing is shown at the word after it, or else the one before."""
    if text[start:end].strip():
        return start, end
    if after := _WORD_AFTER.match(text, end):
        return after.end() - len(after[0].lstrip()), after.end()
    before = _WORD_BEFORE.search(text, 0, start)
    return (before.start(), end) if before else (start, end)

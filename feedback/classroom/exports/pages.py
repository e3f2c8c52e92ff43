"""The self-contained HTML files: a pupil's essay, the whole class for printing, and the report."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from feedback.classroom.drafts import progress
from feedback.classroom.exports.notes import Note, notes_for
from feedback.classroom.marking import language_of
from feedback.classroom.statistics import Kind
from feedback.classroom.work import ClassWork, Essay
from feedback.explain.catalogue import translator
from feedback.explain.topics import TOPICS

_templates = Environment(
    loader=PackageLoader(__package__ or ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def handout(work: ClassWork, essays: Sequence[Essay]) -> bytes:
    """It has no script, because a phone's preview of an attachment runs none."""
    sheets = []
    for essay in essays:
        notes = notes_for(work, essay)
        sheets.append(
            {
                "essay": essay,
                "language": language_of(work, essay).tag,
                "notes": notes,
                "stretches": list(_stretches(essay.text, notes)),
                "progress": progress(work, essay),
            }
        )
    return _render("handout.html", work, sheets=sheets)


def report(work: ClassWork, kinds: Sequence[Kind]) -> bytes:
    marked = work.marked_by_name()
    return _render(
        "report.html",
        work,
        kinds=kinds,
        marked=marked,
        unmarked=[essay for essay in work.essays if not essay.is_marked],
        drafts=[(essay, progress(work, essay)) for essay in marked if any(other.earlier for other in marked)],
        most=max((len(kind.found) for kind in kinds), default=1),
    )


def _render(template: str, work: ClassWork, **values: Any) -> bytes:
    settings = work.settings
    shared = {"settings": settings, "_": translator(settings.explain_in), "topics": TOPICS, "str": str}
    return _templates.get_template(template).render(**shared, **values).encode()


def _stretches(text: str, notes: Sequence[Note]) -> Iterator[dict[str, Any]]:
    """The text in parts, each with the numbers of the notes that end there. A comment may overlap a correction."""
    cuts = sorted({0, len(text), *(offset for note in notes for offset in (note.start, note.end))})
    for start, end in sorted([*pairwise(cuts), *{(note.start, note.end) for note in notes if note.start == note.end}]):
        over = [
            note
            for note in notes
            if note.start <= start and end <= note.end and (start < end or note.start == note.end)
        ]
        yield {
            "text": text[start:end],
            "marked": bool(over),
            "deleted": any(note.replacement is not None for note in over),
            "ending": [(notes.index(note) + 1, note) for note in over if note.end == end],
        }

"""All of a class's exports, as a zip or in a folder."""

from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from feedback.classroom.exports import pages
from feedback.classroom.exports.notes import notes_for
from feedback.classroom.exports.tracked import marked_docx
from feedback.classroom.exports.worksheet import worksheet
from feedback.classroom.names import file_name
from feedback.classroom.saving import fingerprint, write_atomically
from feedback.classroom.statistics import exercises, kinds_of_error
from feedback.classroom.work import ClassWork
from feedback.explain.catalogue import translator
from feedback.review import Reviewer
from feedback.text.spreadsheet import to_csv

PUPILS_FOLDER = "pupils"


def exports(work: ClassWork, reviewer: Reviewer) -> Iterator[tuple[str, bytes]]:
    marked = work.marked_by_name()
    for essay in marked:
        name = f"{PUPILS_FOLDER}/{file_name(essay.name, longest=100)}"
        yield f"{name}.docx", marked_docx(essay, notes_for(work, essay))
        yield f"{name}.html", pages.handout(work, [essay])
    kinds = kinds_of_error(work, reviewer)
    chosen, translate = exercises(work, kinds, reviewer), translator(work.settings.explain_in)
    yield "print-all.html", pages.handout(work, marked)
    yield "report.html", pages.report(work, kinds)
    rows = [
        [kind.name, kind.pupils, len(kind.found), item.before + item.wrong + item.after, item.mended]
        for kind in kinds
        for item in kind.examples[:1]
    ]
    yield "report.csv", to_csv([["Kind of error", "Pupils", "Errors", "Example", "Corrected"], *rows])
    yield "worksheet.docx", worksheet(chosen, translate, with_answers=False)
    yield "answer-key.docx", worksheet(chosen, translate, with_answers=True)


def as_zip(work: ClassWork, reviewer: Reviewer) -> bytes:
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in exports(work, reviewer):
            archive.writestr(name, content)
    return file.getvalue()


def into_folder(work: ClassWork, reviewer: Reviewer, folder: Path) -> list[Path]:
    """A file that Greenpen did not write, or that was edited since, stays. Returns what was written beside those."""
    beside = []
    for name, content in exports(work, reviewer):
        usual = folder / name
        paths = (usual.with_stem(f"{usual.stem} (new {number})") if number else usual for number in count())
        path = next(path for path in paths if _may_replace(work, folder, path))
        write_atomically(path, content)
        work.exported[path.relative_to(folder).as_posix()] = fingerprint(content)
        beside += [path] if path != usual else []
    return beside


def _may_replace(work: ClassWork, folder: Path, path: Path) -> bool:
    written = work.exported.get(path.relative_to(folder).as_posix())
    return not path.exists() or (path.is_file() and fingerprint(path.read_bytes()) == written)

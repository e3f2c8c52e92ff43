"""A pupil's essay as a Word file, with real tracked changes and comments."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from typing import Any

import docx
import regex
from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from feedback.classroom.exports.notes import Note
from feedback.classroom.work import Essay
from feedback.documents.word import Piece, WordText

AUTHOR = "Greenpen"
_NOT_XML = regex.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """Of the same length."""
    return _NOT_XML.sub(" ", text)


def saved(document: Document) -> bytes:
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def marked_docx(essay: Essay, notes: Sequence[Note]) -> bytes:
    """On the original, where that was a Word file."""
    source = WordText.of(essay.word_file) if essay.word_file else None
    if source is None or source.text != essay.text:
        document = docx.Document()
        for line in xml_safe(essay.text).split("\n"):
            document.add_paragraph(line)
        source = WordText.read(document)
    marker = _Marker(source)
    for note in notes:
        marker.cut(note.start)
        marker.cut(note.end)
    # From the end, so that an insertion after an edit does not land inside it.
    for note in reversed(notes):
        marker.mark(note)
    if essay.note.strip():
        marker.comment([source.pieces[-1].run], essay.note)
    return saved(source.document)


class _Marker:
    def __init__(self, source: WordText) -> None:
        self._source = source
        self._pieces = source.pieces
        used = source.document.element.body.xpath(".//@w:id")
        self._ids = count(max((int(own) for own in used if own.isdecimal()), default=0) + 1000)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def cut(self, offset: int) -> None:
        """Makes a run end here."""
        number = bisect_left(self._pieces, offset, key=lambda piece: piece.start) - 1
        if number >= 0 and offset < (piece := self._pieces[number]).end:
            second, text = deepcopy(piece.run), piece.run.text
            piece.run.text, second.text = text[: offset - piece.start], text[offset - piece.start :]
            piece.run.addnext(second)
            self._pieces.insert(number + 1, Piece(second, offset, piece.end))
            piece.end = offset

    def mark(self, note: Note) -> None:
        if note.replacement is None:
            self.comment(self._runs(note.start, note.end) or [self._beside(note.start).run], note.comment)
            return
        # An edit keeps its line breaks, so each line of it is a change of its own.
        start, touched = note.start, []
        lines = self._source.text[note.start : note.end].split("\n")
        for old, new in zip(lines, [*note.replacement.split("\n", len(lines) - 1), *[""] * len(lines)], strict=False):
            touched += self._change(start, start + len(old), new)
            start += len(old) + 1
        self.comment(touched or [self._beside(note.start).run], note.comment)

    def comment(self, elements: Sequence[Any], text: str) -> None:
        comment = self._source.document.comments.add_comment(xml_safe(text), AUTHOR)
        named = {qn("w:id"): str(comment.comment_id)}
        reference = OxmlElement("w:r")
        reference.append(OxmlElement("w:commentReference", named))
        _outermost(elements[0]).addprevious(OxmlElement("w:commentRangeStart", named))
        _outermost(elements[-1]).addnext(reference)
        _outermost(elements[-1]).addnext(OxmlElement("w:commentRangeEnd", named))

    def _change(self, start: int, end: int, new: str) -> list[Any]:
        runs, beside, changes = self._runs(start, end), self._beside(start), []
        if new:
            run = OxmlElement("w:r")
            run.extend(map(deepcopy, (runs[0] if runs else beside.run).findall(qn("w:rPr"))))
            run.text = xml_safe(new)
            insertion = self._revision("w:ins")
            insertion.append(run)
            anchor = _outermost(runs[-1] if runs else beside.run)
            (anchor.addnext if runs or beside.end <= start else anchor.addprevious)(insertion)
        for run in runs:
            changes.append(self._revision("w:del"))
            run.addprevious(changes[-1])
            changes[-1].append(run)
            for text in run.findall(qn("w:t")):
                text.tag = qn("w:delText")
        return [*changes, insertion] if new else changes

    def _runs(self, start: int, end: int) -> list[Any]:
        low, high = (bisect_left(self._pieces, offset, key=lambda piece: piece.start) for offset in (start, end))
        return [piece.run for piece in self._pieces[low:high]]

    def _beside(self, offset: int) -> Piece:
        """The piece that starts here, else the one before."""
        number = bisect_left(self._pieces, offset + 1, key=lambda piece: piece.start)
        return self._pieces[max(number - 1, 0)]

    def _revision(self, tag: str) -> Any:
        return OxmlElement(tag, {qn("w:id"): str(next(self._ids)), qn("w:author"): AUTHOR, qn("w:date"): self._date})


def _outermost(element: Any) -> Any:
    return element.getparent() if element.getparent().tag == qn("w:del") else element

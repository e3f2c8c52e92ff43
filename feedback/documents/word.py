"""The text of a Word file, and where each part of it stands in the XML."""

from copy import deepcopy
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import docx
from docx.document import Document
from docx.oxml.ns import qn

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Word stores each text box twice, once for old programs.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"


@dataclass
class Piece:
    """A run with a single text, tab or break in it."""

    run: Any
    start: int
    end: int


@dataclass
class WordText:
    document: Document
    text: str = ""
    pieces: list[Piece] = field(default_factory=list)

    @classmethod
    def of(cls, content: bytes) -> "WordText":
        return cls.read(docx.Document(BytesIO(content)))

    @classmethod
    def read(cls, document: Document) -> "WordText":
        """Changes that the writer had tracked are accepted first."""
        _accept_revisions(document.element.body)
        parts, pieces, length = list[str](), [], 0
        for paragraph in document.element.body.xpath(_PARAGRAPHS):
            own = [run for run in paragraph.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is paragraph]
            for run in (single for whole in own for single in _singles(whole)):
                if text := _text_of(run):
                    pieces.append(Piece(run, length, length + len(text)))
                    parts.append(text)
                    length += len(text)
            # A blank line keeps a cell or a list item from running into the next.
            parts.append("\n\n" if paragraph.xpath("ancestor::w:tc | w:pPr/w:numPr") else "\n")
            length += len(parts[-1])
        return cls(document, "".join(parts[:-1]), pieces)


def _text_of(run: Any) -> str:
    return "".join((child.text or "") if child.tag == qn("w:t") else _CHARACTERS.get(child.tag, "") for child in run)


def _singles(run: Any) -> list[Any]:
    """Splits a run into one for each thing in it, with the same formatting."""
    _, *others = [child for child in run if child.tag != qn("w:rPr")] or [None]
    singles = [run]
    for child in others:
        single = run.makeelement(qn("w:r"))
        single.extend([*map(deepcopy, run.findall(qn("w:rPr"))), child])
        singles[-1].addnext(single)
        singles.append(single)
    return singles


def _accept_revisions(body: Any) -> None:
    for paragraph in body.xpath(".//w:p[w:pPr/w:rPr/w:del or w:pPr/w:rPr/w:moveFrom]"):
        following = paragraph.getnext()
        if following is not None and following.tag == qn("w:p"):
            place = len(following.findall(qn("w:pPr")))
            following[place:place] = [child for child in paragraph if child.tag != qn("w:pPr")]
            paragraph.getparent().remove(paragraph)
    gone = ("tr[w:trPr/w:del]", "del", "moveFrom", "rPrChange", "pPrChange")
    ranges = (f"move{side}Range{end}" for side in ("From", "To") for end in ("Start", "End"))
    for element in body.xpath(" | ".join(f".//w:{name}" for name in (*gone, *ranges))):
        element.getparent().remove(element)
    for element in body.xpath(".//w:ins | .//w:moveTo"):
        parent = element.getparent()
        parent[parent.index(element) : parent.index(element) + 1] = list(element)

"""The text of an OpenDocument file."""

from io import BytesIO

from odfdo import Document

_NOT_THE_TEXT = (
    "office:annotation",
    "text:tracked-changes",
    "text:note",
    "text:table-of-content",
    "draw:frame[not(.//text:p)]",
)
_STANDS_ALONE = "ancestor::table:table-cell | ancestor::text:list-item"


def opendocument_text(content: bytes) -> str:
    document = Document(BytesIO(content))
    if "text" not in document.get_type():
        raise ValueError("not a text document")
    body = document.body
    for element in body.get_elements(" | ".join(f"descendant::{name}" for name in _NOT_THE_TEXT)):
        element.delete()
    # A text box's paragraphs stand inside another paragraph, and are read on their own.
    lines = []
    for paragraph in reversed(body.get_elements("descendant::text:p | descendant::text:h")):
        lines.append(paragraph.inner_text + "\n" * bool(paragraph.get_elements(_STANDS_ALONE)))
        paragraph.delete()
    return "\n".join(reversed(lines))

"""Renders a review for a terminal."""

import regex
from click import style

from feedback.explain.wording import DOUBT, type_name
from feedback.results import Edit, Flag, Review, Unchecked

CONTEXT = 30


def place(text: str, offset: int, first_line: int = 1) -> str:
    """`line:column`."""
    return f"{first_line + text.count(chr(10), 0, offset)}:{offset - text.rfind(chr(10), 0, offset)}"


def render(review: Review, first_line: int = 1) -> str:
    findings: list[Edit | Flag | Unchecked] = [*review.edits, *review.flags, *review.unchecked]
    parts = [_render_finding(review.text, item, first_line) for item in sorted(findings, key=lambda item: item.start)]
    closing = "Nothing more found in the parts that were checked." if review.unchecked else "Nothing more found."
    return "\n".join([*parts, closing if parts else "Nothing found. Greenpen does not catch every error."])


def _render_finding(text: str, item: Edit | Flag | Unchecked, first_line: int) -> str:
    marked = _printable(text[item.start : item.end])
    if isinstance(item, Edit):
        title = type_name(item.type, item.kind)
        new = style(f"{{+{_printable(item.replacement)}+}}", fg="green", bold=True) if item.replacement else ""
        shown, note = (style(f"[-{marked}-]", fg="red") if marked else "") + new, item.explanation
    elif isinstance(item, Flag):
        title, shown, note = "Look again", style(f"[{marked}?]", fg="yellow"), DOUBT
    else:
        title, shown, note = "Not checked", style(f"[{marked}]", dim=True), item.reason
    before = text[max(item.start - CONTEXT, 0) : item.start].rpartition("\n")[2]
    after = text[item.end : item.end + CONTEXT].partition("\n")[0]
    heading = f"{place(text, item.start, first_line)}  {style(title, bold=True)}: {_printable(note)}"
    return f"{heading}\n    {_printable(before)}{shown}{_printable(after)}\n"


def _printable(text: str) -> str:
    """A learner's control characters must not steer the terminal."""
    return regex.sub(r"\p{Cc}", " ", text)

"""Renders a review for a terminal."""

import regex
from click import style

from feedback.explain.catalogue import Translate, translator
from feedback.explain.topics import DOUBT, NOT_CHECKED, TOPICS
from feedback.results import Edit, Flag, Review, Unchecked

CONTEXT = 30


def place(text: str, offset: int, first_line: int = 1) -> str:
    """`line:column`."""
    return f"{first_line + text.count(chr(10), 0, offset)}:{offset - text.rfind(chr(10), 0, offset)}"


def render(review: Review, first_line: int = 1, explain_in: str = "en") -> str:
    findings: list[Edit | Flag | Unchecked] = [*review.edits, *review.flags, *review.unchecked]
    findings.sort(key=lambda item: item.start)
    parts = [_render_finding(review.text, item, first_line, translator(explain_in)) for item in findings]
    closing = "Nothing more found in the parts that were checked." if review.unchecked else "Nothing more found."
    hard = dict.fromkeys(f"{printable(review.text[word.start : word.end])} ({word.level})" for word in review.words)
    listed = [f"Hard words, with estimated levels: {', '.join(hard)}\n"] if hard else []
    return "\n".join([*parts, *listed, closing if parts else "Nothing found. Greenpen does not catch every error."])


def _render_finding(text: str, item: Edit | Flag | Unchecked, first_line: int, translate: Translate) -> str:
    marked = printable(text[item.start : item.end])
    if isinstance(item, Edit):
        title = TOPICS[item.topic].name
        new = style(f"{{+{printable(item.replacement)}+}}", fg="green", bold=True) if item.replacement else ""
        shown, note = (style(f"[-{marked}-]", fg="red") if marked else "") + new, item.explanation
    elif isinstance(item, Flag):
        title, shown, note = DOUBT.name, style(f"[{marked}?]", fg="yellow"), translate(DOUBT.hint)
    else:
        title, shown, note = NOT_CHECKED, style(f"[{marked}]", dim=True), item.reason
    before = text[max(item.start - CONTEXT, 0) : item.start].rpartition("\n")[2]
    after = text[item.end : item.end + CONTEXT].partition("\n")[0]
    heading = f"{place(text, item.start, first_line)}  {style(translate(title), bold=True)}: {printable(note)}"
    return f"{heading}\n    {printable(before)}{shown}{printable(after)}\n"


def printable(text: str) -> str:
    """A learner's control characters must not steer the terminal."""
    return regex.sub(r"\p{Cc}", " ", text)

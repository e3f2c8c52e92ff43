"""Puts a review into LanguageTool's terms."""

from collections.abc import Iterator, Sequence
from typing import Any

import regex

from feedback.explain.catalogue import Translate
from feedback.explain.topics import DOUBT, NOT_CHECKED, TOPICS
from feedback.results import Edit, Review
from feedback.text.splicing import Splice
from feedback.text.utf16 import Utf16
from feedback.web.languagetool.markup import MarkedUp

CONTEXT = 40
_CATEGORIES = {
    "TYPOS": ("Possible Typo", "misspelling", ("spelling", "diacritics", "compounds")),
    "CASING": ("Capitalization", "typographical", ("capitals",)),
    "PUNCTUATION": ("Punctuation", "typographical", ("comma", "punctuation", "apostrophe")),
    "STYLE": ("Style", "style", ("style",)),
    "MISC": ("Miscellaneous", "uncategorized", ("doubt", "not_checked")),
    "GRAMMAR": ("Grammar", "grammar", tuple(TOPICS)),
}
"""Each with its name, issue type and topics. The first that has a topic is that topic's."""
_BEFORE, _AFTER = regex.compile(r"(?r)(?:\w+|\X)[^\S\n]*\Z"), regex.compile(r"[^\S\n]*(?:\w+|(?!\s)\X)")


def matches(
    review: Review, source: MarkedUp, sentences: Sequence[tuple[int, int]], translate: Translate
) -> Iterator[dict[str, Any]]:
    units, text = Utf16(source.whole), review.text

    def match(start: int, end: int, topic: str, name: str, message: str, replacements: list[str]) -> dict[str, Any]:
        low, high = map(units.units, source.span(start, end))
        sentence = next((text[first:last] for first, last in sentences if start < last), text[start:end])
        before, after = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
        category, (category_name, issue, _) = next(item for item in _CATEGORIES.items() if topic in item[1][2])
        return {
            "message": message,
            "shortMessage": translate(name),
            "replacements": [{"value": value} for value in replacements],
            "offset": low,
            "length": high - low,
            "context": {
                "text": regex.sub(r"\s", " ", before + text[start:end] + after),
                "offset": _units(before),
                "length": _units(text[start:end]),
            },
            "sentence": sentence,
            "type": {"typeName": "UnknownWord" if category == "TYPOS" else "Hint" if category == "MISC" else "Other"},
            "rule": {
                "id": f"GREENPEN_{topic.upper()}",
                "description": translate(name),
                "issueType": issue,
                "category": {"id": category, "name": category_name},
            },
            "ignoreForIncompleteSentence": topic in ("punctuation", "doubt"),
            "contextForSureMatch": 0,
        }

    for edit, (start, end, replacement) in zip(review.edits, _with_something_to_underline(review, source), strict=True):
        if start < end and not source.is_markup(start, end):
            offered = [replacement] if source.is_all_text(start, end) else []
            yield match(start, end, edit.topic, TOPICS[edit.topic].name, edit.explanation, offered)
    for flag in review.flags:
        if not source.is_markup(flag.start, flag.end):
            yield match(flag.start, flag.end, "doubt", DOUBT.name, translate(DOUBT.hint), [])
    for part in review.unchecked:
        yield match(part.start, part.end, "not_checked", NOT_CHECKED, f"{translate(NOT_CHECKED)}. {part.reason}", [])


def _with_something_to_underline(review: Review, source: MarkedUp) -> Iterator[Splice]:
    """An insertion takes in a neighbouring word: one that has no edit and no markup in the way, if there is one."""
    text, reached = review.text, 0
    for edit, following in zip(review.edits, [*review.edits[1:], None], strict=False):
        change = Splice(edit.start, edit.end, edit.replacement)
        if edit.start == edit.end:
            free = [
                own
                for own in _widened(text, edit)
                if reached <= own.start and own.end <= (following.start if following else len(text))
            ]
            change = max(
                free or _widened(text, edit) or [change],
                key=lambda own: own.start < own.end and source.is_all_text(*own[:2]),
            )
        reached = change.end
        yield change


def _widened(text: str, edit: Edit) -> list[Splice]:
    """A mark leans on the word before it, and a word on the word after it."""
    before, after = _BEFORE.search(text, max(edit.start - 100, 0), edit.start), _AFTER.match(text, edit.end)
    left = [Splice(before.start(), edit.end, before[0] + edit.replacement)] if before and before[0].strip() else []
    right = [Splice(edit.start, after.end(), edit.replacement + after[0])] if after else []
    return right + left if edit.replacement.endswith(" ") else left + right


def _units(text: str) -> int:
    return Utf16(text).units(len(text))

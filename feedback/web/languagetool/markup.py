"""A text with markup in it. Greenpen reads the text alone, and the client counts both."""

import json
from bisect import bisect_right
from dataclasses import dataclass

from feedback.errors import GreenpenError


@dataclass(frozen=True)
class _Part:
    plain_start: int
    plain_end: int
    start: int
    end: int
    is_text: bool


class MarkedUp:
    def __init__(self, parts: list[tuple[str, str | None]]) -> None:
        """Each part as the client has it, and for markup what it stands for."""
        self.whole = "".join(own for own, _ in parts)
        self.plain = "".join(own if meaning is None else meaning for own, meaning in parts)
        self._parts = []
        start = plain_start = 0
        for own, meaning in parts:
            length = len(own if meaning is None else meaning)
            if length:
                self._parts.append(_Part(plain_start, plain_start + length, start, start + len(own), meaning is None))
            start, plain_start = start + len(own), plain_start + length

    @classmethod
    def of(cls, text: str | None, data: str | None) -> "MarkedUp":
        if (text is None) == (data is None):
            raise GreenpenError("Give exactly one of 'text' and 'data'.")
        try:
            given = {"text": text} if data is None else json.loads(data)
        except (ValueError, RecursionError) as error:
            raise GreenpenError("'data' is not valid JSON.") from error
        if not isinstance(given, dict) or ("text" in given) == ("annotation" in given):
            raise GreenpenError("'data' needs exactly one of 'text' and 'annotation'.")
        items = given.get("annotation", [{"text": given.get("text")}])
        if not isinstance(items, list):
            raise GreenpenError("'annotation' must be a list.")
        return cls(list(map(_parse_item, items)))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the plain text that is not empty stands in the whole."""
        first, last = self._part_at(start), self._part_at(end - 1)
        return (
            first.start + (start - first.plain_start if first.is_text else 0),
            last.start + end - last.plain_start if last.is_text else last.end,
        )

    def is_all_text(self, start: int, end: int) -> bool:
        """Whether replacing this stretch would leave all markup as it is."""
        low, high = self.span(start, end)
        return self.whole[low:high] == self.plain[start:end]

    def is_markup(self, start: int, end: int) -> bool:
        return not any(self._part_at(offset).is_text for offset in range(start, end) if self.plain[offset].strip())

    def _part_at(self, offset: int) -> _Part:
        return self._parts[bisect_right(self._parts, offset, key=lambda part: part.plain_start) - 1]


def _parse_item(item: object) -> tuple[str, str | None]:
    if not isinstance(item, dict) or ("text" in item) == ("markup" in item):
        raise GreenpenError("Each item of 'annotation' needs exactly one of 'text' and 'markup'.")
    if "text" in item and "interpretAs" in item:
        raise GreenpenError("'interpretAs' goes with 'markup', not with 'text'.")
    part = (item["text"], None) if "text" in item else (item["markup"], item.get("interpretAs") or "")
    if not isinstance(part[0], str) or not isinstance(part[1], str | None):
        raise GreenpenError("'text', 'markup' and 'interpretAs' must be strings.")
    return part

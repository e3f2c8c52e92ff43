"""JavaScript and Java count a character beyond the basic plane twice; Python counts it once."""

from bisect import bisect_left


class Utf16:
    def __init__(self, text: str) -> None:
        self._wide = [] if text.isascii() else [index for index, character in enumerate(text) if character > "\uffff"]
        self._wide_units = [index + number for number, index in enumerate(self._wide)]
        self._length = len(text)

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def offset(self, units: int) -> int:
        return min(units - bisect_left(self._wide_units, units), self._length)

    def span(self, start: int, end: int) -> dict[str, int]:
        """As the editor names it."""
        return {"from": self.units(start), "to": self.units(end)}

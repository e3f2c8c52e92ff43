"""Which sites can be masked together, and where a word may move."""

from collections.abc import Iterable

from feedback.encoder.heads import LONGEST_MOVE

SITE_SPACING = 3
"""Masks need a visible word between them."""


def spaced_out(sites: Iterable[int]) -> list[int]:
    """The sites that keep their distance from all that came before them, in sentence order."""
    chosen: list[int] = []
    for site in sites:
        if all(abs(site - other) >= SITE_SPACING for other in chosen):
            chosen.append(site)
    return sorted(chosen)


def move_gaps(index: int, length: int) -> list[int]:
    reach = range(max(0, index - LONGEST_MOVE), min(length, index + LONGEST_MOVE) + 1)
    return [gap for gap in reach if gap not in (index, index + 1)]

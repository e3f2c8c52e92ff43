"""The changes that the built-in model can make to a list of words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from feedback.encoder.pieces import gap_site, word_site
from feedback.text.tokens import capitalised, is_word, starts_sentence


class Op(IntEnum):
    KEEP = 0
    OTHER = 1
    """Something is wrong, but no candidate mends it."""
    DELETE = 2
    REPLACE = 3
    """By one word, or by two with a space between them."""
    JOIN = 4
    """Replaces this word and the next."""
    MOVE = 5
    INSERT = 6


class Candidate(NamedTuple):
    op: Op
    text: str = ""


class Change(NamedTuple):
    site: int
    op: Op
    text: str = ""
    destination: int = 0
    """For a move, the index of the word before which this one lands."""

    @property
    def position(self) -> int:
        return self.site // 2

    @property
    def words_taken(self) -> int:
        return {Op.INSERT: 0, Op.JOIN: 2}.get(self.op, 1)


class Placed(NamedTuple):
    word: str
    origin: int | None
    """The word's index before the changes; None if it was inserted."""
    site: int | None = None
    """The site of the change that made or moved it."""


def apply_changes(words: Sequence[str], changes: Iterable[Change], usual_case: Callable[[str], str]) -> list[Placed]:
    """The changed sentence. Words that come to start a sentence, or cease to, change their capital with it."""
    at_site: dict[int, list[Placed]] = defaultdict(list)
    at_site.update({word_site(index): [Placed(word, index)] for index, word in enumerate(words)})
    for change in changes:
        index, site = change.position, change.site
        if change.op is Op.INSERT:
            at_site[site].append(Placed(change.text, None, site))
        elif change.op is Op.MOVE:
            at_site[site] = []
            at_site[gap_site(change.destination)].append(Placed(words[index], index, site))
        elif change.op in (Op.REPLACE, Op.JOIN, Op.DELETE):
            at_site[site] = [Placed(word, None if n else index, site) for n, word in enumerate(change.text.split())]
            if change.op is Op.JOIN:
                at_site[word_site(index + 1)] = []
    placed = [item for site in sorted(at_site) for item in at_site[site]]
    new_words = [item.word for item in placed]
    for position, item in enumerate(placed):
        if item.origin is None or not is_word(item.word):
            continue
        started, starts = starts_sentence(words, item.origin), starts_sentence(new_words, position)
        if starts and not started and (position or words[0][:1] != words[0][:1].lower()):
            placed[position] = item._replace(word=capitalised(item.word))
        elif started and not starts:
            placed[position] = item._replace(word=usual_case(item.word))
    return placed

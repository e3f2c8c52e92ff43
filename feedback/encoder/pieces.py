"""Turns words into the encoder's pieces, and numbers the places where an edit can be made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import regex
from sentencepiece import SentencePieceProcessor

from feedback.text.tokens import CLOSERS

PIECES_FILE = "sentencepiece.bpe.model"
START, END, UNKNOWN, MASK = 0, 2, 3, 250001
MOST_PIECES, MOST_PIECES_PER_WORD = 510, 10
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}。、]")


def gap_site(index: int) -> int:
    """Sites count gaps and words in turn: site 0 is the gap before the first word, site 1 is that word."""
    return 2 * index


def word_site(index: int) -> int:
    return 2 * index + 1


def is_gap(site: int) -> bool:
    return site % 2 == 0


@dataclass(frozen=True)
class Layout:
    ids: list[int]
    first: list[int]
    """The position of each word's first piece, and then of the end mark."""
    masks: list[int]

    @property
    def last(self) -> list[int]:
        return [*(position - 1 for position in self.first[1:]), self.first[-1]]


class Pieces:
    def __init__(self, folder: Path) -> None:
        self._model = SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes())
        self._word_start = self._model.piece_to_id("▁")
        self.of = lru_cache(maxsize=1 << 16)(self._split)

    def lay_out(self, words: Sequence[str], masked: Collection[int] = ()) -> Layout:
        """The encoder's input for a sentence, with a mask at each of the `masked` sites."""
        ids, first, masks = [START], [], []
        split = list(map(self.of, words))
        room = MOST_PIECES - len(masked)
        if sum(map(len, split)) > room:
            split = [_shortened(pieces, room // len(words)) for pieces in split]
        for index, pieces in enumerate([*split, (END,)]):
            if gap_site(index) in masked:
                masks.append(len(ids))
                ids.append(MASK)
            first.append(len(ids))
            if word_site(index) in masked:
                masks.append(len(ids))
                pieces = (MASK,)
            ids += pieces
        return Layout(ids, first, masks)

    def _split(self, word: str) -> tuple[int, ...]:
        """Spacing is not shown to the model: a closing mark is always attached, and nothing else is."""
        raw = self._model.encode(word[:100])
        if word in CLOSERS:
            bare = self._model.piece_to_id(word)
            raw = [bare] if bare else [piece for piece in raw if piece != self._word_start]
        elif _UNSPACED.match(word):
            raw = [piece for piece in raw if piece != self._word_start]
        # XLM-R's ids are SentencePiece's moved up by one.
        return _shortened([piece + 1 if piece else UNKNOWN for piece in raw] or [UNKNOWN], MOST_PIECES_PER_WORD)


def _shortened(pieces: Sequence[int], most: int) -> tuple[int, ...]:
    """The last piece is kept, because it holds the ending."""
    return (*pieces[:-1][: most - 1], pieces[-1])

"""A sentence under correction, whose words keep their identity so that any part of the changes can be replayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from feedback.correct.builtin.changes import Change, Op, apply_changes
from feedback.encoder.pieces import gap_site, is_gap, word_site

Identity = tuple[int, ...]
"""The site in the first sentence that a word stems from; a new word adds the round and the place of its making."""


@dataclass(frozen=True)
class Step:
    """A change, addressed by the identity of words instead of by their positions."""

    round: int
    op: Op
    text: str
    anchor: Identity
    """The changed word, or the word after an insertion."""
    was: tuple[str, ...]
    destination: Identity
    home: int
    """The site in the first sentence."""


@dataclass(frozen=True)
class Draft:
    words: tuple[str, ...]
    identities: tuple[Identity, ...]
    """One for each word, and one for the end of the sentence."""

    @classmethod
    def of(cls, words: Sequence[str]) -> "Draft":
        return cls(tuple(words), tuple((word_site(index),) for index in range(len(words) + 1)))

    def step(self, change: Change, round_number: int) -> Step:
        anchor = self.identities[change.position]
        home = gap_site(anchor[0] // 2) if is_gap(change.site) else anchor[0]
        was = tuple(word.lower() for word in self.words[change.position :][: change.words_taken])
        return Step(round_number, change.op, change.text, anchor, was, self.identities[change.destination], home)

    def position(self, identity: Identity) -> int | None:
        return self.identities.index(identity) if identity in self.identities else None

    def after(self, steps: Sequence[Step], usual_case: Callable[[str], str]) -> "Draft":
        """The draft after one round's steps, less those that build on a step that was left out."""
        made: dict[int, tuple[Step, Change]] = {}
        for step in steps:
            index = self.position(step.anchor)
            destination = self.position(step.destination) if step.op is Op.MOVE else 0
            if index is None or destination is None:
                continue
            if tuple(word.lower() for word in self.words[index : index + len(step.was)]) == step.was:
                site = gap_site(index) if step.op is Op.INSERT else word_site(index)
                made[site] = step, Change(site, step.op, step.text, destination)
        placed = apply_changes(self.words, [change for _, change in made.values()], usual_case)
        identities = []
        for item in placed:
            if item.origin is not None:
                identities.append(self.identities[item.origin])
            elif item.site is not None:
                step = made[item.site][0]
                identities.append((step.home, step.round, *step.anchor))
        return Draft(tuple(item.word for item in placed), (*identities, self.identities[-1]))

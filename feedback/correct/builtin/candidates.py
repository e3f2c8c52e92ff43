"""Lists what could stand at a site."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from feedback.correct.builtin.changes import Candidate, Op
from feedback.encoder.pieces import is_gap
from feedback.lexicon.lookup import LONGEST_WORD, Lexicon
from feedback.lexicon.tables import GAP
from feedback.text.tokens import capitalised, cased_like, is_punctuation, is_word, starts_sentence, uncapitalised

TABLE_CORRECTIONS, TABLE_INSERTIONS = 20, 40
FORMS, ENDINGS_TRIED, ENDINGS = 20, 150, 10
LM_CANDIDATES, LM_WORDS = 8, 40


def table_key(words: Sequence[str], site: int, op: Op) -> str:
    """The key of `Tables.corrections` under which a change is counted."""
    index = site // 2
    return GAP if is_gap(site) else " ".join(words[index : index + (2 if op is Op.JOIN else 1)]).lower()


def table_value(words: Sequence[str], site: int, text: str) -> str:
    """A replacement without the capital that it owes to its place or to the word that it replaces."""
    index = site // 2
    inherited = starts_sentence(words, index) or (not is_gap(site) and words[index][:1].isupper())
    return text.lower() if inherited else text


def likeliest_words(lm_logits: NDArray[np.float32], whole_words: Sequence[str]) -> list[dict[str, float]]:
    """For each mask, the likeliest one-piece words with their probabilities, best first."""
    weights = np.exp(lm_logits - lm_logits.max(1, keepdims=True))
    chances = weights[:, : len(whole_words)] / weights.sum(1, keepdims=True)
    best = np.argpartition(-chances, min(LM_WORDS, len(whole_words) - 1))[:, :LM_WORDS]
    own = zip(np.take_along_axis(chances, best, 1).tolist(), best.tolist(), strict=True)
    ranked = (sorted(zip(*mask, strict=True), reverse=True) for mask in own)
    return [{whole_words[row]: chance for chance, row in mask} for mask in ranked]


class CandidateFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._tables = lexicon.tables
        self._endings = [change.split(">") for change in islice(self._tables.endings, ENDINGS_TRIED)]
        self._relatives = lru_cache(maxsize=1 << 13)(self._find_relatives)

    def find(
        self, words: Sequence[str], site: int, lm_words: Iterable[str], held_out: Candidate | None = None
    ) -> dict[Candidate, int]:
        """Each candidate with its count in the correction table; the first keeps the site as it is.

        In training the right answer is `held_out`: its count is taken without the example at hand.
        """
        index = site // 2
        lm_words = list(islice(lm_words, LM_CANDIDATES))
        found = {Candidate(Op.KEEP): 0, Candidate(Op.OTHER): 0}
        if is_gap(site):
            opens = index < len(words) and words[index][:1].isupper() and starts_sentence(words, index)
            model = "A" if opens else ""
            lookups = [(Op.INSERT, TABLE_INSERTIONS)]
            others = [Candidate(Op.INSERT, cased_like(word, model)) for word in (",", ".", *lm_words)]
        else:
            model = words[index]
            lookups = [(Op.REPLACE, TABLE_CORRECTIONS), (Op.JOIN, 4)][: len(words) - index]
            others = [Candidate(Op.DELETE), *self._relatives(model), *self._joins(words[index : index + 2])]
            alike = (word for word in lm_words if is_word(word) == is_word(model))
            others += [Candidate(Op.REPLACE, cased_like(word, model)) for word in alike]
        for op, limit in lookups:
            counts = self._tables.corrections.get(table_key(words, site, op), {})
            for text, count in islice(counts.items(), limit):
                # The table is in lower case, but a hyphen leaves the second word's capital as it is.
                if op is Op.JOIN and text == (hyphenated := "-".join(words[index : index + 2])).lower():
                    text = hyphenated
                candidate = Candidate(op, cased_like(text, model)) if text else Candidate(Op.DELETE)
                if held_out and candidate.text.lower() == held_out.text.lower():
                    count -= 1
                if count:
                    found.setdefault(candidate, count)
        insertions = self._tables.corrections.get(GAP, {})
        for candidate in others:
            count = insertions.get(candidate.text.lower(), 0) if is_gap(site) else 0
            found.setdefault(candidate, max(count - 1, 0))
        found.pop(Candidate(Op.REPLACE, model), None)
        return found

    def _find_relatives(self, word: str) -> list[Candidate]:
        """The candidates that depend on the word alone."""
        if is_punctuation(word):
            return [Candidate(Op.REPLACE, mark) for mark in ",.?"]
        if not is_word(word) or len(word) > LONGEST_WORD:
            return []
        lexicon, lower = self._lexicon, word.lower()
        entry = lexicon.entry(word)
        spellings = [
            *lexicon.forms(word, FORMS),
            *islice(self._other_endings(lower, entry.compound), ENDINGS),
            *lexicon.twins(word, 5),
            *lexicon.one_edit_away(lower)[: 6 if entry.known else 10],
        ]
        if not entry.known or entry.zipf < 3:
            spellings += lexicon.look_alikes(word, 4 if entry.known else 12)
        if not entry.known and not entry.zipf:
            spellings += self._mended_compounds(lower)
        texts = [capitalised(lower), lower, *self._splits(word)]
        texts += [cased_like(self._as_usually_written(spelling), word) for spelling in spellings]
        return [Candidate(Op.MOVE), *(Candidate(Op.REPLACE, text) for text in texts)]

    def _other_endings(self, lower: str, compound: bool) -> Iterator[str]:
        for old, new in self._endings:
            if lower.endswith(old):
                changed = lower[: len(lower) - len(old)] + new
                entry = self._lexicon.entry(changed)
                if entry.known or entry.zipf or (compound and entry.compound):
                    yield changed

    def _mended_compounds(self, lower: str) -> Iterator[str]:
        """No list holds every compound, so one part is kept and the other respelt."""
        lexicon = self._lexicon
        parts = [(lower[:cut], lower[cut:]) for cut in range(4, len(lower) - 3)]
        for head, tail in [part for part in parts if lexicon.entry(part[0]).known][-1:]:
            if not lexicon.entry(tail).known:
                yield from (head + mended for mended in lexicon.one_edit_away(tail)[:2])
        for head, tail in [part for part in parts if lexicon.entry(part[1]).known][:1]:
            if lexicon.entry(head).known:
                yield f"{head}s{tail}"
            else:
                yield from (mended + tail for mended in lexicon.one_edit_away(head)[:2])

    def _splits(self, word: str) -> list[str]:
        entry = self._lexicon.entry
        pairs = [(word[:cut].rstrip("-"), word[cut:]) for cut in range(1, len(word)) if word[cut].isalpha()]
        ranked = sorted(((min(entry(head).zipf, entry(tail).zipf), head, tail) for head, tail in pairs), reverse=True)
        splits = [(head, tail) for zipf, head, tail in ranked[:2] if zipf > 2 and entry(tail).known]
        texts = [f"{head} {self._as_usually_written(tail)}" for head, tail in splits]
        if "-" in word:
            return [*texts, word.replace("-", " "), cased_like(word.replace("-", "").lower(), word)]
        return texts if entry(word).known else texts + [f"{head}-{tail}" for head, tail in splits[:1]]

    def _joins(self, pair: Sequence[str]) -> list[Candidate]:
        if len(pair) < 2 or not all(map(is_word, pair)):
            return []
        head, tail = pair[0], uncapitalised(pair[1])
        if self._lexicon.language.capitalises_nouns and pair[1][0].isupper():
            head = capitalised(head)
        linked = [text for text in (f"{head}s{tail}", f"{head}n{tail}") if self._lexicon.entry(text).known]
        texts = [f"{pair[0]}-{pair[1]}", *linked, *([] if "-" in head else [head + tail])]
        texts += [cased_like(twin, head) for twin in self._lexicon.twins(head + tail, 1) if "-" not in twin]
        return [Candidate(Op.JOIN, self._as_usually_written(text)) for text in texts]

    def _as_usually_written(self, word: str) -> str:
        return capitalised(word) if self._lexicon.entry(word).usually_capital else word

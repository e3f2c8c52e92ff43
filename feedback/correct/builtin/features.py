"""Describes words and candidates to the heads, as numbers. A change here needs new training."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix

from feedback.correct.builtin.candidates import table_key
from feedback.correct.builtin.changes import Candidate, Op
from feedback.encoder.heads import Choices
from feedback.encoder.pieces import END, START, Pieces, is_gap
from feedback.lexicon.lookup import Entry, Lexicon
from feedback.lexicon.pairs import PAIR_FEATURES, Pair, WordPairs, pair_words
from feedback.lexicon.spelling import ending_change, letter_changes, skeleton
from feedback.text.tokens import is_punctuation, is_word

_OWN_FEATURES = 16
WORD_FEATURES = _OWN_FEATURES + 2 * PAIR_FEATURES
LANDING_FEATURES = 3 * PAIR_FEATURES
CANDIDATE_FEATURES = (
    *(op.name.lower() for op in Op),
    *("zipf", "lemma_zipf", "in_dictionary", "in_corpus", "compound", "case_clash", "pieces", "one_piece"),
    *("own_zipf", "own_in_dictionary", "own_in_corpus", "zipf_gain", "same_lemma", "distance", "similarity"),
    *("skeleton_distance", "same_skeleton", "case_only", "same_initial", "shared_start", "growth", "split"),
    *("ending_count", "slip_count", "table_count", "in_table", "table_rate"),
    *(f"{side}_{name}" for side in ("left", "right") for name in ("count", "fit", "initial_fit", "final_fit")),
    *("fit_gain", "initial_fit_gain", "final_fit_gain"),
    *("ending_1", "ending_2", "ending_1_gain", "ending_2_gain", "ending_3_gain"),
)
KEYS, KEY_ROWS = 11, 1 << 16
_ENDING_LENGTHS = (1, 2, 3)
_COMMON = 4.3
"""The Zipf frequency from which a word gets embeddings of its own."""


class Site(NamedTuple):
    words: Sequence[str]
    site: int
    candidates: dict[Candidate, int]
    lm_words: dict[str, float]
    """The masked LM's likeliest words for the site, with their probabilities."""
    held_out: Collection[Pair] = ()


class Describer:
    def __init__(self, lexicon: Lexicon, pieces: Pieces) -> None:
        self._lexicon = lexicon
        self._tables = lexicon.tables
        self._pairs = WordPairs(lexicon.tables)
        self._pieces = pieces
        self._word = lru_cache(maxsize=1 << 14)(self._describe_word)
        self._candidate = lru_cache(maxsize=1 << 15)(self._describe_candidate)

    def words(self, words: Sequence[str], held_out: Collection[Pair] = ()) -> NDArray[np.float32]:
        """A row for each word, and one for the end of the sentence."""
        own = np.array([*map(self._word, words), (0.0,) * _OWN_FEATURES], np.float32)
        before = self._pairs.describe(list(pairwise(pair_words(words))), held_out)
        after = np.concatenate([before[1:], np.zeros_like(before[:1])])
        return np.concatenate([own, before, after], axis=1)

    def landings(
        self, words: Sequence[str], index: int, gaps: Sequence[int], held_out: Collection[Pair] = ()
    ) -> NDArray[np.float32]:
        """For each gap, the two pairs that the word would make there and the one that it would break."""
        counted = pair_words(words)
        word = counted[index + 1]
        pairs = [pair for gap in gaps for pair in pairwise((counted[gap], word, counted[gap + 1]))]
        broken = self._pairs.describe([(counted[gap], counted[gap + 1]) for gap in gaps], held_out)
        return np.concatenate([self._pairs.describe(pairs, held_out).reshape(len(gaps), -1), broken], axis=1)

    def choices(self, sites: Sequence[Site]) -> Choices:
        rows: list[bytes] = []
        places = []
        for number, (words, site, candidates, *_) in enumerate(sites):
            index = site // 2
            following = index if is_gap(site) else index + 1
            after = self._pieces.of(words[following])[0] if following < len(words) else END
            before = self._pieces.of(words[index - 1])[-1] if index else START
            places += [(number, len(rows), after, before)] * len(candidates)
            word, joined = "" if is_gap(site) else words[index], " ".join(words[index : index + 2])
            rows += [self._candidate(joined if item.op is Op.JOIN else word, item) for item in candidates]
        described = np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1)
        indexes, place = described[:, -KEYS - 3 :].astype(np.int64), np.array(places, np.int64)
        in_context = np.concatenate([self._describe_in_context(site) for site in sites])
        return Choices(
            site=place[:, 0],
            keep=place[:, 1],
            features=np.concatenate([described[:, : -KEYS - 3], in_context], axis=1, dtype=np.float32),
            keys=indexes[:, :KEYS],
            pieces=np.concatenate([indexes[:, KEYS:], place[:, 2:]], axis=1),
        )

    def _describe_in_context(self, item: Site) -> NDArray[np.float64]:
        """Each candidate's count in the table, its pairs with its neighbours, and the LM's liking for its ending."""
        words, site, candidates = item.words, item.site, item.candidates
        index, counted = site // 2, pair_words(words)
        kept = [] if is_gap(site) else [counted[index + 1]]
        # Most inflected forms are several pieces, which one mask cannot predict. Words that end alike stand in.
        by_ending: dict[str, float] = defaultdict(float)
        for word, probability in item.lm_words.items():
            for ending in {word[-length:].lower() for length in _ENDING_LENGTHS}:
                by_ending[ending] += probability
        pairs, masses, occurrences = [], [], []
        for (op, text), count in candidates.items():
            written = kept if op in (Op.KEEP, Op.OTHER) else text.lower().split()
            around = [counted[index], *written, counted[index + 1 + len(kept) + (op is Op.JOIN)]]
            pairs += [(around[0], around[1]), (around[-2], around[-1])]
            masses.append([by_ending.get(around[-2][-length:], 0) if written else 0 for length in _ENDING_LENGTHS])
            occurrences.append(self._tables.occurrences[table_key(words, site, op)] if count else 0)
        counts = np.array(list(candidates.values()))
        table = np.stack([np.log1p(counts) / 3, counts > 0, np.sqrt(counts / (np.array(occurrences) + counts + 1))], 1)
        paired = self._pairs.describe(pairs, item.held_out).reshape(len(candidates), -1)
        fit = paired[:, 1:PAIR_FEATURES] + paired[:, PAIR_FEATURES + 1 :]
        mass = np.log1p(np.array(masses) * 100) / 3
        return np.concatenate([table, paired, fit - fit[0], mass[:, :2], mass - mass[0]], axis=1)

    def _describe_word(self, word: str) -> tuple[float, ...]:
        if not is_word(word):
            return (is_punctuation(word), not is_punctuation(word), *(0.0,) * (_OWN_FEATURES - 2))
        lexicon = self._lexicon
        entry = lexicon.entry(word)

        def advantage(rivals: list[str]) -> float:
            return max(lexicon.entry(rivals[0]).zipf - entry.zipf + 1, 0) / 3 if rivals else 0

        return (
            *(0.0, 0.0),
            *self._describe_entry(word, entry),
            not entry.known,
            not entry.known and not entry.zipf,
            word[0].isupper(),
            len(word) > 1 and word.isupper(),
            min(len(word), 20) / 10,
            word[0].islower() and entry.usually_capital,
            advantage(lexicon.twins(word, 1)),
            0 if entry.known else advantage(lexicon.one_edit_away(word.lower())),
        )

    @staticmethod
    def _describe_entry(word: str, entry: Entry) -> tuple[float, ...]:
        case_clash = abs(word[:1].isupper() - entry.capital_share) if word[:1].isalpha() else 0
        return entry.zipf / 4, entry.lemma_zipf / 4, entry.in_dictionary, entry.in_corpus, entry.compound, case_clash

    def _describe_candidate(self, original: str, candidate: Candidate) -> bytes:
        """Features, keys and pieces in one row of floats, packed so that a site's rows join cheaply."""
        lexicon, op = self._lexicon, candidate.op
        text = candidate.text or original
        old, new = original.lower(), text.lower()
        own = lexicon.entry(original)
        entry = min(map(lexicon.entry, text.split(" ")))
        pieces = [piece for word in text.split() for piece in self._pieces.of(word)] or [START]
        rewrites = op in (Op.REPLACE, Op.JOIN)
        ending = ending_change(old, new) if rewrites else None
        distance = OSA.distance(old, new)
        slips = letter_changes(old, new) if rewrites and distance <= 3 else []
        comparison: tuple[float, ...] = (0.0,) * 13
        if rewrites:
            skeleton_distance = OSA.distance(skeleton(old, lexicon.language), skeleton(new, lexicon.language))
            longest = max(len(old), len(new))
            comparison = (
                (entry.zipf - own.zipf) / 3,
                entry.lemma == own.lemma != -1,
                min(distance, 6) / 3,
                1 - distance / longest,
                min(skeleton_distance, 6) / 3,
                skeleton_distance == 0,
                old == new,
                old[0] == new[0],
                Prefix.similarity(old, new) / longest,
                max(-4, min(4, len(new) - len(old))) / 3,
                " " in text,
                math.log1p(self._tables.endings.get(ending or "", 0)) / 4,
                math.log1p(min((self._tables.slips.get(slip, 0) for slip in slips), default=0)) / 4,
            )
        features = (
            *(op is other for other in Op),
            *self._describe_entry(text, entry),
            min(len(pieces), 6) / 3,
            len(pieces) == 1,
            *(own.zipf / 4, own.in_dictionary, own.in_corpus),
            *comparison,
        )
        # Whatever is written, kept or not, shares the keys of its ending; the other operations have their own.
        role = "" if op is Op.KEEP or candidate.text else op.name
        kind = f"{op.name} {bool(original)} {original[:1].isupper()} {text[:1].isupper()} {old == new}"
        named_old, named_new = old if own.zipf >= _COMMON else "", new if entry.zipf >= _COMMON else ""
        keys = (
            kind,
            f"{op.name} {ending}",
            f"{op.name} {old[-2:]}>{new[-2:]}" if ending or not candidate.text else op.name,
            *(f"{role} {new[-length:]}" for length in (1, 2, 3)),
            f"{role} {named_new}",
            f"{op.name} {named_old}>{named_new}" if named_old and named_new else op.name,
            f"{slips[:1]}",
            f"{slips[1:2]}",
        )
        code = lexicon.language.code
        hashed = [crc32(f"{code} {slot} {key}".encode()) % KEY_ROWS for slot, key in enumerate(keys)]
        row = (*features, crc32(kind.encode()) % KEY_ROWS, *hashed, pieces[0], pieces[len(pieces) // 2], pieces[-1])
        return np.array(row, np.float32).tobytes()

"""The built-in model's two passes over one sentence, for one language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from feedback.correct.builtin.candidates import CandidateFinder, likeliest_words
from feedback.correct.builtin.changes import Candidate, Change, Op
from feedback.correct.builtin.features import Describer, Site
from feedback.correct.builtin.sites import move_gaps
from feedback.edits import Annotated, Span, errant_spans, independent_spans
from feedback.encoder.heads import GAP, MARK, WORD, Detection, Setting
from feedback.encoder.runtime import Encoder
from feedback.encoder.tags import TAG_COLUMNS, TAGS
from feedback.lexicon.lookup import Lexicon


@dataclass(frozen=True)
class Reading:
    """What the first pass makes of a sentence."""

    words: tuple[str, ...]
    setting: Setting
    detection: Detection
    tag_logits: NDArray[np.float32]

    @cached_property
    def doubts(self) -> list[float]:
        """The logit of an edit at each site."""
        return list(self.detection.logits[:, [GAP, WORD]].ravel()[:-1].tolist())

    @cached_property
    def error_probabilities(self) -> list[float]:
        """For each word, the probability of MultiGED's `i`: it is wrong, or a word is missing before it."""
        return list((1 / (1 + np.exp(-self.detection.logits[:-1, MARK]))).tolist())

    @cached_property
    def word_classes(self) -> list[str]:
        return self.tags("UPOS")

    def tags(self, name: str) -> list[str]:
        return [TAGS[name][best] for best in self.tag_logits[:-1, TAG_COLUMNS[name]].argmax(1)]

    @cached_property
    def best_tags(self) -> list[dict[str, tuple[str, float]]]:
        """For each word, the likeliest value of each tag, with its probability."""
        columns = []
        for name, own in TAG_COLUMNS.items():
            logits = self.tag_logits[:-1, own]
            chances = 1 / np.exp(logits - logits.max(1, keepdims=True)).sum(1)
            columns.append(zip(self.tags(name), chances.tolist(), strict=True))
        return [dict(zip(TAGS, word, strict=True)) for word in zip(*columns, strict=True)]

    def tag_probability(self, index: int, name: str, value: str) -> float:
        return float(_softmax(self.tag_logits[index, TAG_COLUMNS[name]])[TAGS[name].index(value)])


@dataclass(frozen=True)
class Verdict:
    """The likeliest change at a site."""

    change: Change
    probability: float
    keep_probability: float
    rival_probability: float
    """Of the second likeliest change."""


class LanguageModel:
    def __init__(self, encoder: Encoder, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._encoder = encoder
        self._finder = CandidateFinder(lexicon)
        self._describer = Describer(lexicon, encoder.pieces)
        self._encode = lru_cache(maxsize=256)(self._encode_words)
        self.read = lru_cache(maxsize=64)(self._read)

    @cached_property
    def _lm_rows(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self._encoder.embed(np.array(self.lexicon.tables.pieces))

    def judge(self, reading: Reading, sites: Sequence[int]) -> list[Verdict]:
        """The second pass, with all `sites` masked at once."""
        verdicts = []
        for site, chances in zip(sites, self.chances(reading, sites), strict=True):
            kept = chances.pop(Change(site, Op.KEEP))
            chances[Change(site, Op.OTHER)] = 0
            best, rival = sorted(chances, key=chances.__getitem__, reverse=True)[:2]
            verdicts.append(Verdict(best, chances[best], kept, chances[rival]))
        return verdicts

    def chances(
        self, reading: Reading, sites: Sequence[int], offered: Sequence[Change] = ()
    ) -> list[dict[Change, float]]:
        """For each site, the probability of each of the model's own candidates, and of those `offered` to it."""
        encoder, words = self._encoder, reading.words
        layout = encoder.pieces.lay_out(words, sites)
        masks = encoder.encode(layout.ids)[layout.masks]
        lm_states = encoder.heads.lm_states(masks)
        embeddings, biases = self._lm_rows
        lm_logits = (embeddings @ lm_states.T).T + biases
        found = [
            Site(words, site, self._finder.find(words, site, lm_words), lm_words)
            for site, lm_words in zip(sites, likeliest_words(lm_logits, self.lexicon.tables.whole_words), strict=True)
        ]
        for change in offered:
            found[sites.index(change.site)].candidates.setdefault(Candidate(change.op, change.text), 0)
        choices = self._describer.choices(found)
        pieces, rows = np.unique(choices.pieces, return_inverse=True)
        scores = encoder.heads.choose(
            masks,
            reading.detection.states[[site // 2 for site in sites]],
            np.array(reading.doubts, np.float32)[list(sites)],
            (lm_states, lm_logits),
            choices,
            (*encoder.embed(pieces), rows),
            reading.setting,
        )
        by_site = []
        for number, (_, site, candidates, *_) in enumerate(found):
            chances: dict[Change, float] = {}
            for (op, text), chance in zip(candidates, _softmax(scores[choices.site == number]).tolist(), strict=True):
                change = Change(site, op, text)
                if op is Op.MOVE and len(words) > 1:
                    change, chance = self._placed(reading, change, chance)
                elif op is Op.MOVE:
                    continue
                chances[change] = chance
            by_site.append(chances)
        return by_site

    def annotated(self, words: tuple[str, ...]) -> Annotated:
        return Annotated.of(words, self.lexicon.lemma, self.read(words, "minimal").word_classes)

    def spans(self, words: tuple[str, ...], corrected: tuple[str, ...]) -> list[Span]:
        """The edits between two versions of a sentence, each of which can be accepted alone."""
        if words == corrected:
            return []
        return independent_spans(errant_spans(self.annotated(words), self.annotated(corrected)), words, corrected)

    def _placed(self, reading: Reading, move: Change, chance: float) -> tuple[Change, float]:
        gaps = move_gaps(move.position, len(reading.words))
        features = self._describer.landings(reading.words, move.position, gaps)
        logits = self._encoder.heads.destinations(reading.detection.hidden, move.position, np.array(gaps), features)
        chances = _softmax(logits)
        return move._replace(destination=gaps[chances.argmax()]), chance * float(chances.max())

    def _read(self, words: tuple[str, ...], style: str) -> Reading:
        heads, setting = self._encoder.heads, Setting(self.lexicon.language.code, style)
        detection = heads.detect(*self._encode(words), self._describer.words(words), setting)
        return Reading(words, setting, detection, heads.tag(detection.states))

    def _encode_words(self, words: tuple[str, ...]) -> tuple[NDArray[np.float32], NDArray[np.int64], NDArray[np.int64]]:
        layout = self._encoder.pieces.lay_out(words)
        return self._encoder.encode(layout.ids), np.array(layout.first), np.array(layout.last)


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())

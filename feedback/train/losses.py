"""The joint loss of one batch: detection, choice, moves, tags and the masked LM."""

from dataclasses import dataclass
from itertools import accumulate
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from feedback.correct.builtin.candidates import CandidateFinder, likeliest_words
from feedback.correct.builtin.changes import Candidate, Change, Op
from feedback.correct.builtin.features import WORD_FEATURES, Describer, Site
from feedback.correct.builtin.sites import move_gaps, spaced_out
from feedback.encoder.heads import GAP, MARK, WORD, Choices, Detection, Setting
from feedback.encoder.pieces import Pieces, is_gap, word_site
from feedback.encoder.tags import TAG_COLUMNS, TAGS
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.tables import Tables
from feedback.text.tokens import is_punctuation, is_word
from feedback.train.network import Network
from feedback.train.sampling import BATCH_WORDS, Batch, Lesson

WEIGHTS = {"detect": 1.0, "mark": 0.4, "choose": 0.8, "move": 0.8, "tag": 0.12, "lm": 0.08}
LEAST_DOUBT = -2.0
"""The logit from which a site is examined: a little below any threshold that the app uses."""
UNKNOWN = -100


@dataclass(frozen=True)
class Masked:
    lesson: Lesson
    site: int
    row: int
    """The row of the site's word in the batch's detection."""


class Objective:
    def __init__(
        self, network: Network, pieces: Pieces, tables: dict[str, Tables], lexicons: dict[str, Lexicon]
    ) -> None:
        self._network = network
        self._pieces = pieces
        self._tables = tables
        self._finders = {code: CandidateFinder(lexicon) for code, lexicon in lexicons.items()}
        self._describers = {code: Describer(lexicon, pieces) for code, lexicon in lexicons.items()}
        self._lm_rows = {code: {piece: n for n, piece in enumerate(table.pieces)} for code, table in tables.items()}
        self._lm = {
            code: (network.embeddings[table.pieces], network.lm_bias[table.pieces]) for code, table in tables.items()
        }

    def losses(self, batch: Batch, random: Random, guidance: float) -> dict[str, Tensor]:
        """Weighted losses for each word. `guidance` is the chance that a true site is examined though not detected."""
        corrected = batch.language in self._finders
        setting = Setting(batch.language if corrected else next(iter(self._finders)), batch.style)
        starts = [0, *accumulate(len(lesson.words) + 1 for lesson in batch.lessons)]
        detection = self._detect(batch, setting)
        losses = {"tag": self._tag_loss(batch, starts, detection)}
        doubts = detection.logits.detach()[:, [GAP, WORD]].flatten().tolist()
        masked, sequences, positions, length = [], [], [], 0
        for lesson, start in zip(batch.lessons, starts, strict=False):
            own = doubts[2 * start : 2 * (start + len(lesson.words)) + 1]
            sites = _examined_sites(lesson, own if corrected else [], random, guidance)
            if sites:
                layout = self._pieces.lay_out(lesson.words, sites)
                masked += [Masked(lesson, site, start + site // 2) for site in sites]
                positions += [length + position for position in layout.masks]
                sequences.append(layout.ids)
                length += len(layout.ids)
        if corrected:
            losses |= self._detection_losses(batch, detection)
            losses["move"] = self._move_loss(batch, starts, detection)
        if masked:
            masks = self._network.encode(sequences)[positions]
            lm_states = self._network.heads.lm_states(masks)
            lm_logits = functional.linear(lm_states, *self._lm[batch.language])
            losses["lm"] = self._lm_loss(batch.language, masked, lm_logits)
            if corrected:
                losses["choose"] = self._choice_loss(masked, masks, (lm_states, lm_logits), detection, setting)
        return {name: loss * WEIGHTS[name] / BATCH_WORDS for name, loss in losses.items()}

    def _tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self._network.device)

    def _detect(self, batch: Batch, setting: Setting) -> Detection:
        layouts = [self._pieces.lay_out(lesson.words) for lesson in batch.lessons]
        placed = list(zip(layouts, accumulate((len(layout.ids) for layout in layouts), initial=0), strict=False))
        first = [offset + at for layout, offset in placed for at in layout.first]
        last = [offset + at for layout, offset in placed for at in layout.last]
        describer = self._describers.get(batch.language)
        if describer:
            features = np.concatenate([describer.words(lesson.words, lesson.held_out) for lesson in batch.lessons])
        else:
            features = np.zeros((len(first), WORD_FEATURES), np.float32)
        states = self._network.encode([layout.ids for layout in layouts])
        return self._network.heads.detect(
            states, self._tensor(first), self._tensor(last), self._tensor(features), setting
        )

    def _detection_losses(self, batch: Batch, detection: Detection) -> dict[str, Tensor]:
        labels: list[tuple[float, float, float]] = []
        for lesson in batch.lessons:
            marks = [*lesson.marks, UNKNOWN] if lesson.marks else [UNKNOWN] * (len(lesson.words) + 1)
            for index, mark in enumerate(marks):
                answers = lesson.answers
                edits = (UNKNOWN, UNKNOWN) if answers is None else (2 * index in answers, 2 * index + 1 in answers)
                labels.append((*edits, mark))
        truth, logits = self._tensor(labels).float(), detection.logits
        each = functional.binary_cross_entropy_with_logits(logits, truth.clamp(min=0), reduction="none") * (truth >= 0)
        # A bare mark says that the word or the gap before it needs an edit, but not which.
        bare = (truth[:, GAP] < 0) & (truth[:, MARK] >= 0)
        log_clean = functional.logsigmoid(-logits[bare][:, [GAP, WORD]]).sum(1)
        either = torch.where(truth[bare, MARK] > 0, torch.log(1e-6 - torch.expm1(log_clean)), log_clean)
        return {"detect": each[:, [GAP, WORD]].sum() - either.sum(), "mark": each[:, MARK].sum()}

    def _tag_loss(self, batch: Batch, starts: list[int], detection: Detection) -> Tensor:
        tagged = {
            start + n: tags
            for lesson, start in zip(batch.lessons, starts, strict=False)
            for n, tags in lesson.tags.items()
        }
        loss = self._tensor(0.0)
        if tagged:
            logits = self._network.heads.tag(detection.states[list(tagged)])
            for name, values in TAGS.items():
                truth = [values.index(tags[name]) if tags.get(name) in values else UNKNOWN for tags in tagged.values()]
                loss = loss + functional.cross_entropy(
                    logits[:, TAG_COLUMNS[name]], self._tensor(truth), reduction="sum"
                )
        return loss

    def _move_loss(self, batch: Batch, starts: list[int], detection: Detection) -> Tensor:
        loss = self._tensor(0.0)
        for lesson, start, end in zip(batch.lessons, starts, starts[1:], strict=False):
            for change in (lesson.answers or {}).values():
                if change.op is Op.MOVE:
                    gaps = move_gaps(change.position, len(lesson.words))
                    landings = self._describers[batch.language].landings(
                        lesson.words, change.position, gaps, lesson.held_out
                    )
                    logits = self._network.heads.destinations(
                        detection.hidden[start:end], change.position, self._tensor(gaps), self._tensor(landings)
                    )
                    loss = loss - logits.log_softmax(0)[gaps.index(change.destination)]
        return loss

    def _lm_loss(self, code: str, masked: list[Masked], lm_logits: Tensor) -> Tensor:
        truth = []
        for item in masked:
            answer = _answer(item)
            word = (
                item.lesson.words[item.site // 2] if answer and answer.op is Op.KEEP and not is_gap(item.site) else ""
            )
            word = word or (answer.text.split(" ")[0] if answer else "")
            truth.append(self._lm_rows[code].get(self._pieces.of(word)[0], UNKNOWN) if word else UNKNOWN)
        return functional.cross_entropy(lm_logits, self._tensor(truth), reduction="sum")

    def _choice_loss(
        self, masked: list[Masked], masks: Tensor, lm: tuple[Tensor, Tensor], detection: Detection, setting: Setting
    ) -> Tensor:
        likeliest = likeliest_words(lm[1].detach().cpu().numpy(), self._tables[setting.language].whole_words)
        sites: list[Site] = []
        right: list[bool] = []
        for item, lm_words in zip(masked, likeliest, strict=True):
            answer = _answer(item)
            held_out = answer if answer and answer.op not in (Op.KEEP, Op.OTHER, Op.MOVE) else None
            candidates = self._finders[setting.language].find(item.lesson.words, item.site, lm_words, held_out)
            sites.append(Site(item.lesson.words, item.site, candidates, lm_words, item.lesson.held_out))
            right += _acceptable(list(candidates), answer)
        choices = Choices(*map(self._tensor, self._describers[setting.language].choices(sites)))
        rows = self._tensor([item.row for item in masked])
        doubt = detection.logits.detach()[rows, self._tensor([item.site % 2 for item in masked])]
        pieces, places = choices.pieces.unique(return_inverse=True)
        embedded = self._network.embeddings[pieces], self._network.lm_bias[pieces], places
        scores = self._network.heads.choose(masks, detection.states[rows], doubt, lm, choices, embedded, setting)
        columns = torch.arange(len(scores), device=scores.device) - choices.keep
        grid = scores.new_full((len(masked), int(columns.max()) + 1), -1e4)
        everything = grid.index_put((choices.site, columns), scores)
        accepted = grid.index_put((choices.site, columns), torch.where(self._tensor(right), scores, -1e4))
        return torch.sum(everything.logsumexp(1) - accepted.logsumexp(1))


def _examined_sites(lesson: Lesson, doubts: list[float], random: Random, guidance: float) -> list[int]:
    """The sites that the app would examine, right or wrong, with some true sites and random words beside them."""
    words = lesson.words
    priority = {site: doubt + random.gauss(0, 0.7) for site, doubt in enumerate(doubts) if doubt > LEAST_DOUBT}
    for site in lesson.answers or {}:
        if site not in priority and random.random() < guidance:
            priority[site] = 0.0 if guidance == 1 else LEAST_DOUBT
    if priority or not doubts:
        chance = 0.015 if doubts else 0.15
        priority = {word_site(index): -9.0 for index in range(len(words)) if random.random() < chance} | priority
    if lesson.answers is None:
        # Of a marked word's two sites, the likelier is taken as the error and the other stays unknown.
        marks = [*(lesson.marks or []), True]
        priority = {
            site: value
            for site, value in priority.items()
            if not marks[site // 2] or (site ^ 1 < len(doubts) and doubts[site] > doubts[site ^ 1])
        }
    editable = (s for s in priority if is_gap(s) or is_word(words[s // 2]) or is_punctuation(words[s // 2]))
    return spaced_out(sorted(editable, key=priority.__getitem__, reverse=True))


def _answer(item: Masked) -> Candidate | None:
    """None where the site is wrong in some unknown way."""
    if item.lesson.answers is None:
        return None if (item.lesson.marks or [])[item.site // 2] else Candidate(Op.KEEP)
    change = item.lesson.answers.get(item.site, Change(item.site, Op.KEEP))
    return Candidate(change.op, change.text)


def _acceptable(candidates: list[Candidate], answer: Candidate | None) -> list[bool]:
    if answer is None:
        return [candidate.op is not Op.KEEP for candidate in candidates]
    # A wrong capital can be mended in the next round.
    recased = (c for c in candidates if c.op is answer.op and c.text.lower() == answer.text.lower())
    best = answer if answer in candidates else next(recased, Candidate(Op.OTHER))
    return [candidate == best for candidate in candidates]

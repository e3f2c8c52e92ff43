"""Fits the two linear rankers of substitutes: one picks the candidates to try, and one orders those."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from feedback.evaluate.corpora import language_of, third_of
from feedback.evaluate.word_formats import WordItem
from feedback.evaluate.words import gold_votes
from feedback.words.analyst import WordAnalyst
from feedback.words.candidates import Candidates
from feedback.words.ranking import Shortlist, shortlist
from feedback.words.spots import Spot, find_spot

PENALTY = 2e-3
AT_ONCE = 3


@dataclass(frozen=True)
class Case:
    corpus: str
    item: WordItem
    spot: Spot
    found: Candidates | Shortlist

    @property
    def third(self) -> int:
        return third_of(self.item.context)


def gather(corpora: dict[str, list[WordItem]], analyst: WordAnalyst) -> list[Case]:
    def case(corpus: str, item: WordItem) -> Case:
        language = language_of(corpus)
        spot = find_spot(item.context, item.target, analyst.inputs(language.code).model.lexicon)
        return Case(corpus, item, spot, analyst.source(language).find(spot))

    cases: list[Case] = []
    with ThreadPoolExecutor(AT_ONCE) as threads:
        for corpus, items in tqdm(corpora.items(), "Gathering substitutes"):
            cases += threads.map(partial(case, corpus), items)
    return [case for case in cases if case.found.texts]


def try_out(cases: Sequence[Case], firsts: Sequence[NDArray[np.float32]], analyst: WordAnalyst) -> list[Case]:
    """Each case's best candidates, by the first ranker that did not see its third, with all their features."""

    def tried(case: Case) -> Case:
        assert isinstance(case.found, Candidates)
        rows = shortlist(firsts[case.third], case.found)
        return replace(case, found=analyst.try_out(case.spot, case.found, rows, language_of(case.corpus)))

    with ThreadPoolExecutor(AT_ONCE) as threads:
        return list(tqdm(threads.map(tried, cases), "Trying substitutes", len(cases)))


def fit_ranker(cases: Sequence[Case], left_out: int = 0) -> NDArray[np.float32]:
    """The annotators' favourites should come first, and a logit should say whether any annotator gave the word."""
    cases = [case for case in cases if case.third != left_out]
    pad = partial(torch.nn.utils.rnn.pad_sequence, batch_first=True)
    features = pad([torch.from_numpy(case.found.features) for case in cases])
    votes = pad([torch.tensor(_votes(case)) for case in cases], padding_value=-1)
    present, wanted = votes >= 0, votes.clamp(min=0) ** 1.5
    wanted = wanted / wanted.sum(1, keepdim=True).clamp(min=1)
    weights = torch.zeros(features.shape[2] + 1, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = features @ weights[:-1] + weights[-1]
        order = -(logits.masked_fill(~present, -1e4).log_softmax(1) * wanted).sum(1).mean()
        given = torch.nn.functional.binary_cross_entropy_with_logits(logits[present], (votes[present] > 0).float())
        total = order + 2 * given + PENALTY * weights[:-1].square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return weights.detach().numpy()


def _votes(case: Case) -> list[float]:
    """Each as a share of the favourite's. Some annotators wrote in lower case."""
    votes = {text.lower(): count for text, count in reversed(gold_votes(case.item).most_common())}
    return [votes.get(text.lower(), 0) / max(votes.values(), default=1) for text in case.found.texts]

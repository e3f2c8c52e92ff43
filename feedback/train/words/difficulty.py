"""Fits one ranking of hard words to corpora with different scales, and calibrates it to MultiLS's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from feedback.choices import LEVELS
from feedback.correct.builtin.engine import BuiltinCorrector
from feedback.evaluate.corpora import DataFolder, language_of, third_of
from feedback.evaluate.word_formats import WordItem
from feedback.languages import ALL_LANGUAGES
from feedback.text.tokens import is_word, words_of
from feedback.words.analyst import WordAnalyst
from feedback.words.complexity import LANGUAGE_ROWS, complexities, difficulty
from feedback.words.spots import find_spot

MOST_ITEMS, MOST_SENTENCES = 9000, 500
"""Of a corpus, and of a treebank whose words get their levels from a CEFR list."""
JUDGED_LEVELS = ("en", "it", "ru")
"""The Swedish list's levels are only frequency bands."""
EMPHASIS = {"complex": 3.0, "complexmwe": 0.6, "cwi": 0.35, "jalecon": 0.6, "multils": 0.03, "cefr": 0.4}
HIDDEN, STEPS = 24, 120
PENALTIES = {
    "hard.surface": 2e-3,
    "hard.states": 0.2,
    "hard.language": 0.1,
    "hard.own_direct": 0.3,
    "hard.own_states": 0.8,
}

Weights = dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class Rated:
    corpus: str
    surface: NDArray[np.float32]
    states: NDArray[np.float32]
    ratings: NDArray[np.float32]
    thirds: NDArray[np.int64]
    """-1 where the corpus has a training file."""

    @property
    def kind(self) -> str:
        return self.corpus.split("-")[1]

    @property
    def row(self) -> int:
        return LANGUAGE_ROWS[language_of(self.corpus).code]

    def only(self, chosen: NDArray[np.bool_]) -> "Rated":
        return Rated(self.corpus, self.surface[chosen], self.states[chosen], self.ratings[chosen], self.thirds[chosen])

    def scores(self, weights: Weights) -> NDArray[np.float32]:
        return complexities(weights, self.surface, self.states, language_of(self.corpus).code)


def read_rated(data: DataFolder, builtin: BuiltinCorrector, analyst: WordAnalyst) -> list[Rated]:
    corpora = data.lexical("train")
    divided = {name: items for name, items in data.lexical("dev").items() if name not in corpora}
    corpora |= {f"{code}-cefr": list(_levelled(data, builtin, code)) for code in JUDGED_LEVELS if data.levels(code)}
    rated = {
        name: [item for item in items if item.complexity is not None] for name, items in (corpora | divided).items()
    }
    return [
        describe(name, _sample(items), builtin, analyst, name in divided)
        for name, items in tqdm(rated.items(), "Reading rated words")
        if items and builtin.files.has_language(language_of(name).code)
    ]


def describe(
    corpus: str, items: Sequence[WordItem], builtin: BuiltinCorrector, analyst: WordAnalyst, divided: bool = False
) -> Rated:
    inputs = analyst.inputs(language_of(corpus).code)

    def of_context(own: list[WordItem]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return inputs.of([find_spot(item.context, item.target, inputs.model.lexicon) for item in own])

    by_context = [list(own) for _, own in groupby(items, key=lambda item: item.context)]
    surface, states = map(np.concatenate, zip(*builtin.pool.map(of_context, by_context), strict=True))
    thirds = np.array([third_of(item.context) if divided else -1 for item in items])
    return Rated(corpus, surface, states, np.array([item.complexity for item in items], np.float32), thirds)


def fit_difficulty(corpora: Sequence[Rated], left_out: int = 0) -> Weights:
    """Each corpus reads the shared score through its own slope and offset; MultiLS's languages share the slope."""
    corpora = [own for corpus in corpora if len((own := corpus.only(corpus.thirds != left_out)).ratings) > 1]
    torch.manual_seed(0)
    features, width, languages = corpora[0].surface.shape[1], corpora[0].states.shape[1], len(LANGUAGE_ROWS)
    shapes = {"surface": (features, HIDDEN), "states": (width, HIDDEN), "language": (languages, HIDDEN)}
    shapes |= {"out": (HIDDEN,), "direct": (features,), "own_direct": (languages, features)}  # type: ignore[dict-item]
    shapes |= {"own_states": (languages, width)}
    weights = {f"hard.{name}": torch.zeros(shape) for name, shape in shapes.items()}
    weights["hard.surface"].normal_(0, 0.2)
    weights["hard.out"].normal_(0, 0.1)
    slopes = {corpus.kind: torch.zeros(()) for corpus in corpora}
    offsets = torch.tensor([corpus.ratings.mean() for corpus in corpora]).logit()
    trained = [tensor.requires_grad_() for tensor in (*weights.values(), *slopes.values(), offsets)]
    tensors = [[torch.from_numpy(part) for part in (own.surface, own.states, own.ratings)] for own in corpora]
    optimiser = torch.optim.LBFGS(trained, max_iter=STEPS, history_size=20, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        total = 0.01 * weights["hard.out"].square().sum() + sum(slope**2 for slope in slopes.values()) * 0.05
        total = total + sum(penalty * weights[name].square().sum() for name, penalty in PENALTIES.items())
        for corpus, (surface, states, ratings), offset in zip(corpora, tensors, offsets, strict=True):
            score = slopes[corpus.kind].exp() * difficulty(weights, surface, states, corpus.row, torch) + offset
            total = total + EMPHASIS.get(corpus.kind, 0.5) * (score.sigmoid() - ratings).square().mean() / ratings.var()
        total.backward()
        return total

    optimiser.step(loss)
    fitted = {name: weight.detach().numpy() for name, weight in weights.items()}
    scale = "multils" if "multils" in slopes else corpora[0].kind
    offset = offsets[[corpus.kind == scale for corpus in corpora]].mean()
    fitted["hard.scale"] = np.array([slopes[scale].exp().item(), offset.item()], np.float32)
    return fitted | {"hard.levels": _level_bounds([own for own in corpora if own.kind == "cefr"], fitted)}


def _level_bounds(levelled: Sequence[Rated], weights: Weights) -> NDArray[np.float32]:
    """Midway between the median scores of neighbouring levels."""
    if not levelled:
        return np.linspace(0.15, 0.55, len(LEVELS) - 1, dtype=np.float32)
    scores = np.concatenate([corpus.scores(weights) for corpus in levelled])
    levels = np.concatenate([corpus.ratings for corpus in levelled]) * len(LEVELS)
    medians = np.maximum.accumulate([np.median(scores[levels.astype(int) == level]) for level in range(len(LEVELS))])
    return np.asarray((medians[:-1] + medians[1:]) / 2, np.float32)


def _levelled(data: DataFolder, builtin: BuiltinCorrector, code: str) -> Iterator[WordItem]:
    """Each listed lemma once, in a treebank's sentence."""
    levels, language = data.levels(code), ALL_LANGUAGES[code]
    sentences = [sentence.text for sentence in data.treebank(code, "train")]
    for text in Random(0).sample(sentences, min(len(sentences), MOST_SENTENCES)):
        for word in filter(is_word, words_of(text, language)):
            if word.islower() and (level := levels.pop(builtin.model(language).lexicon.lemma(word), None)):
                yield WordItem(text, word, (LEVELS.index(level) + 0.5) / len(LEVELS))


def _sample(items: list[WordItem]) -> list[WordItem]:
    """Whole sentences, with each sentence's items together."""
    order = {context: Random(context).random() for context in {item.context for item in items}}
    return sorted(items, key=lambda item: order[item.context])[:MOST_ITEMS]

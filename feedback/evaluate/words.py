"""MLSP 2024's measures of complexity and of substitutes, and its frequency baseline."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy import stats

from feedback.errors import GreenpenError
from feedback.evaluate.word_formats import WordItem
from feedback.lexicon.lookup import Lexicon
from feedback.text.tokens import is_word, words_of

ACCURACY_DEPTHS, LIST_DEPTHS = (1, 2, 3), (1, 3, 5, 10)


def word_scores(gold: Sequence[WordItem], found: Sequence[WordItem]) -> dict[str, dict[str, float]]:
    """Each task is scored if both sides have it."""
    if len(gold) != len(found):
        raise GreenpenError(f"The output has {len(found)} items, but the gold file has {len(gold)}: they must match.")
    pairs, scores = list(zip(gold, found, strict=True)), {}
    rated = [(ours.complexity, theirs.complexity) for ours, theirs in pairs if ours.complexity is not None]
    if rated and all(theirs is not None for _, theirs in rated):
        scores["complexity"] = complexity_scores(*zip(*rated, strict=True))
    listed = [(ours, theirs.substitutes or ()) for ours, theirs in pairs if ours.substitutes]
    if listed and any(item.substitutes is not None for item in found):
        scores["substitutes"] = substitute_scores(*zip(*listed, strict=True))
    if not scores:
        raise GreenpenError("There is nothing to score: both sides need a complexity for each item, or substitutes.")
    return scores


def complexity_scores(gold: Sequence[float], found: Sequence[float]) -> dict[str, float]:
    """A correlation with a constant is 0."""
    varies = len(set(gold)) > 1 and len(set(found)) > 1
    scores = {
        "pearson": stats.pearsonr(gold, found).statistic if varies else 0,
        "spearman": stats.spearmanr(gold, found).statistic if varies else 0,
        "r2": 1 - np.mean(np.subtract(gold, found) ** 2) / np.var(gold) if len(set(gold)) > 1 else 0,
    }
    return {name: round(float(score), 4) for name, score in scores.items()}


def substitute_scores(gold: Sequence[WordItem], found: Sequence[Sequence[str]]) -> dict[str, float]:
    """As TSAR-2022 defined them. The target is no substitute for itself, and any of several tied favourites counts."""
    scores: dict[str, list[float]] = {}
    for item, answers in zip(gold, found, strict=True):
        votes = gold_votes(item)
        ranked = [answer for answer in dict.fromkeys(answers) if answer != item.target]
        right = [answer in votes for answer in ranked]
        favourite = [answer in votes and votes[answer] == max(votes.values()) for answer in ranked]
        own: dict[str, float] = {f"acc@{k}@top1": any(favourite[:k]) for k in ACCURACY_DEPTHS}
        for k in LIST_DEPTHS:
            own[f"map@{k}"] = sum(sum(right[: n + 1]) / (n + 1) for n, hit in enumerate(right[:k]) if hit) / k
            own[f"potential@{k}"] = any(right[:k])
        for name, score in own.items():
            scores.setdefault(name, []).append(score)
    return {name: round(fmean(own), 4) for name, own in sorted(scores.items())}


def gold_votes(item: WordItem) -> Counter[str]:
    return Counter(text.strip() for text in item.substitutes or () if text.strip() != item.target)


def frequency_baseline(training: Sequence[WordItem], items: Sequence[WordItem], lexicon: Lexicon) -> list[float]:
    """A linear regression on the log-frequency of the target's rarest word."""

    def zipf(item: WordItem) -> float:
        words = filter(is_word, words_of(item.target, lexicon.language))
        return min((lexicon.entry(word).zipf for word in words), default=0)

    rated = [item for item in training if item.complexity is not None]
    if len(rated) < 2:
        raise GreenpenError("The frequency baseline needs at least two items with a complexity to be fitted to.")
    design = np.array([[zipf(item), 1] for item in rated])
    slope, offset = np.linalg.lstsq(design, np.array([item.complexity for item in rated]))[0]
    return [float(slope * zipf(item) + offset) for item in items]

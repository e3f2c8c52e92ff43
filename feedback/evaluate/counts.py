"""Precision, recall and F-scores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Counts:
    tp: int = 0
    fp: int = 0
    fn: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn)

    @property
    def precision(self) -> float:
        return self.tp / (self.tp + self.fp) if self.fp else 1.0

    @property
    def recall(self) -> float:
        return self.tp / (self.tp + self.fn) if self.fn else 1.0

    def f(self, beta: float = 0.5) -> float:
        precision, recall = self.precision, self.recall
        return (1 + beta**2) * precision * recall / (beta**2 * precision + recall) if precision + recall else 0.0

    def summary(self) -> dict[str, float]:
        shares = {"precision": self.precision, "recall": self.recall, "f0.5": self.f(), "f1": self.f(1)}
        return {"tp": self.tp, "fp": self.fp, "fn": self.fn} | {name: percent(share) for name, share in shares.items()}


def percent(share: float) -> float:
    return round(100 * share, 2)

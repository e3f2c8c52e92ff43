"""How far to trust a step, and the thresholds of each language. Fitted on the quantised model."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from feedback.correct.builtin.draft import Step
from feedback.correct.builtin.evidence import Evidence
from feedback.correct.builtin.rounds import Proposal
from feedback.encoder.files import ModelFiles

CALIBRATION_FILE = "calibration.json"


@dataclass(frozen=True)
class Trust:
    """The defaults take the second pass's probability as it is, for a model that has not been calibrated."""

    weights: dict[str, float] = field(default_factory=lambda: {"probability": 1.0})
    """Of each kind of evidence, and the `bias`."""
    minimal: float = 0.55
    margin: float = 0.0
    """By how much a sentence's steps must together exceed `minimal`. A lone doubtful one is often a false alarm."""
    fluency: float = 0.45
    flag: float = 0.6

    def trusted(self, proposals: Sequence[Proposal], style: str) -> dict[Step, float]:
        """The steps to take, each with its confidence."""
        least, margin = (self.minimal, self.margin) if style == "minimal" else (self.fluency, 0)
        confidences = {item.step: self.confidence(item.evidence) for item in proposals}
        kept = {step: confidence for step, confidence in confidences.items() if confidence >= least}
        return kept if sum(confidence - least for confidence in kept.values()) >= margin else {}

    def confidence(self, evidence: Evidence) -> float:
        score = sum(self.weights.get(name, 0) * value for name, value in (evidence._asdict() | {"bias": 1}).items())
        return 1 / (1 + math.exp(-score))


def load_calibration(files: ModelFiles) -> dict[str, Trust]:
    """By language code."""
    calibration: dict[str, Trust] = defaultdict(Trust)
    path = files.folder / CALIBRATION_FILE
    if path.exists():
        saved = json.loads(path.read_bytes())
        files.require_same_adapter(CALIBRATION_FILE, saved["adapter"])
        calibration.update({code: Trust(**values) for code, values in saved["languages"].items()})
    return calibration


def save_calibration(files: ModelFiles, calibration: dict[str, Trust]) -> None:
    saved = {"adapter": files.adapter_hash, "languages": {code: asdict(trust) for code, trust in calibration.items()}}
    (files.folder / CALIBRATION_FILE).write_text(json.dumps(saved, indent=1) + "\n")

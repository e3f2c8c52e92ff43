"""How far to trust a step, and the thresholds of each language. Fitted on the quantised model."""

import json
import math
from dataclasses import asdict, dataclass, field

from feedback.correct.builtin.evidence import Evidence
from feedback.encoder.files import ModelFiles

CALIBRATION_FILE = "calibration.json"


@dataclass(frozen=True)
class Thresholds:
    minimal: float = 0.55
    fluency: float = 0.45
    flag: float = 0.6


@dataclass(frozen=True)
class Calibration:
    """The defaults take the second pass's probability as it is, for a model that has not been calibrated."""

    weights: dict[str, float] = field(default_factory=lambda: {"probability": 1.0})
    bias: float = 0.0
    languages: dict[str, Thresholds] = field(default_factory=dict)

    def confidence(self, evidence: Evidence) -> float:
        score = sum(self.weights.get(name, 0) * value for name, value in evidence._asdict().items())
        return 1 / (1 + math.exp(-score - self.bias))

    def thresholds(self, code: str) -> Thresholds:
        return self.languages.get(code, Thresholds())

    @classmethod
    def load(cls, files: ModelFiles) -> "Calibration":
        path = files.folder / CALIBRATION_FILE
        if not path.exists():
            return cls()
        saved = json.loads(path.read_bytes())
        files.require_same_adapter(CALIBRATION_FILE, saved["adapter"])
        languages = {code: Thresholds(**values) for code, values in saved["languages"].items()}
        return cls(saved["weights"], saved["bias"], languages)

    def save(self, files: ModelFiles) -> None:
        saved = {"adapter": files.adapter_hash, **asdict(self)}
        (files.folder / CALIBRATION_FILE).write_text(json.dumps(saved, indent=1) + "\n")

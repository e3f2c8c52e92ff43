"""The counts that training draws from one language's corpora and ships in `models/tables`."""

import json
import lzma
from dataclasses import asdict, dataclass, field
from pathlib import Path

GAP = ""
"""The key under which `corrections` holds insertions, and the value for a deletion."""


@dataclass
class Tables:
    vocabulary: dict[str, list[int]] = field(default_factory=dict)
    """Lower-case word of correct text -> uses in all, then inside a sentence in lower case and with a capital."""
    pairs: dict[str, dict[str, int]] = field(default_factory=dict)
    """Lower-case word of correct text -> the word after it -> uses."""
    frequencies: dict[str, int] = field(default_factory=dict)
    """Counts for a language that wordfreq lacks."""
    corrections: dict[str, dict[str, int]] = field(default_factory=dict)
    """One or two lower-case words -> replacement -> documents in which it was made, commonest first."""
    occurrences: dict[str, int] = field(default_factory=dict)
    """How often writers used each key of `corrections`."""
    endings: dict[str, int] = field(default_factory=dict)
    """Changes of ending, as `e>er`, commonest first."""
    slips: dict[str, int] = field(default_factory=dict)
    """Changes of letters that mend misspellings, as `a>á`."""
    pieces: list[int] = field(default_factory=list)
    """The encoder's pieces that commonly start a word."""
    whole_words: list[str] = field(default_factory=list)
    """The words of the first entries of `pieces`, which are one piece long."""

    @classmethod
    def load(cls, path: Path) -> "Tables":
        return cls(**json.loads(lzma.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress(json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":")).encode()))

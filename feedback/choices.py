"""The values of the options that every interface offers."""

from typing import Literal, get_args

Style = Literal["minimal", "fluency"]
Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
Depth = Literal["underline", "name", "answer"]
"""How much a pupil is told at a mark."""
ExplanationLanguage = Literal["en", "de", "es", "uk"]

STYLES: tuple[str, ...] = get_args(Style)
"""Each builds on the one before it. The trained heads rely on this order."""
LEVELS: tuple[str, ...] = get_args(Level)
DEPTHS: tuple[str, ...] = get_args(Depth)
EXPLANATION_LANGUAGES = dict(
    zip(get_args(ExplanationLanguage), ("English", "Deutsch", "Español", "Українська"), strict=True)
)

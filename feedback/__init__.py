"""Greenpen: offline feedback on language learners' writing."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# These libraries read their switches when they are imported.
os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from feedback.errors import GreenpenError
from feedback.results import Edit, Flag, Review, Unchecked, Word

if TYPE_CHECKING:
    from feedback.review import Reviewer

__all__ = ["Edit", "Flag", "GreenpenError", "Review", "Reviewer", "Unchecked", "Word"]


def __getattr__(name: str) -> Any:
    """`Reviewer` brings NumPy and more with it, which `greenpen --help` should not wait for."""
    if name == "Reviewer":
        return import_module("feedback.review").Reviewer
    raise AttributeError(name)

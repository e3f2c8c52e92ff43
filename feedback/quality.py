"""How well a model was measured to do in each language, in words for its users."""

import json
from pathlib import Path

from feedback.encoder.files import ModelFiles
from feedback.languages import Language

QUALITY_FILE = "quality.json"


def save_quality(files: ModelFiles, languages: dict[str, dict[str, float | str]]) -> None:
    """For each measured language: `precision`, `recall`, and the `texts` that they were measured on."""
    saved = {"adapter": files.adapter_hash, "languages": languages}
    (files.folder / QUALITY_FILE).write_text(json.dumps(saved, indent=1) + "\n")


def describe_quality(files: ModelFiles, language: Language) -> str:
    path: Path = files.folder / QUALITY_FILE
    saved = json.loads(path.read_bytes()) if path.exists() else {}
    if saved.get("adapter") != files.adapter_hash:
        return "This model has not been measured."
    measured = saved["languages"].get(language.code)
    if measured is None:
        return (
            f"{language.name} has not been measured: there is no learner data for it, so Greenpen learned it "
            "from made-up errors only. Treat its suggestions with care."
        )
    return (
        f"Measured on {measured['texts']} in {language.name}: {measured['precision']:.0f}% of Greenpen's corrections "
        f"were the same as a person's, and it made {measured['recall']:.0f}% of the corrections that the person made."
    )

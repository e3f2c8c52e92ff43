"""How well a model was measured to do in each language, in words for its users."""

import json
from pathlib import Path

from feedback.encoder.files import ModelFiles
from feedback.explain.catalogue import N_, Translate
from feedback.languages import Language

QUALITY_FILE, WORD_SCORES_FILE = "quality.json", "words.json"
_UNMEASURED = N_(
    "This language has not been measured: there is no learner data for it, so Greenpen learned it "
    "from made-up errors only. Treat its suggestions with care."
)
_MEASURED = N_(
    "Measured in this language on {texts}: {precision:.0f}% of Greenpen's corrections were the same as a person's, "
    "and it made {recall:.0f}% of the corrections that the person made."
)


def save_quality(files: ModelFiles, languages: dict[str, dict[str, float | str]]) -> None:
    """For each measured language: `precision`, `recall`, and the `texts` that they were measured on."""
    saved = {"adapter": files.adapter_hash, "languages": languages}
    (files.folder / QUALITY_FILE).write_text(json.dumps(saved, indent=1) + "\n")


def describe_quality(files: ModelFiles, language: Language, translate: Translate) -> str:
    path: Path = files.folder / QUALITY_FILE
    saved = json.loads(path.read_bytes()) if path.exists() else {}
    measured = saved.get("languages", {}).get(language.code)
    if not language.has_correction:
        return translate(N_("In this language Greenpen finds hard words and simpler ones. It does not correct errors."))
    if saved.get("adapter") != files.adapter_hash:
        return translate(N_("This model has not been measured."))
    if measured is None:
        return translate(_UNMEASURED)
    return translate(_MEASURED).format(**measured | {"texts": translate(measured["texts"])})

"""Other offline checkers, with the first suggestion of each applied blindly."""

import json
import shutil
import subprocess
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from feedback import cache
from feedback.languages import Language
from feedback.text.splicing import Splice, apply_edits
from feedback.text.tokens import is_word, tokenize

HUNSPELL_DICTIONARIES = {
    **{code: f"{code}_{code.upper()}" for code in ("de", "es", "is", "it", "lv", "ru")},
    **{"cs": "cs_CZ", "el": "el_GR", "en": "en_GB,en_US", "et": "et_EE", "sl": "sl_SI", "sv": "sv_SE", "uk": "uk_UA"},
}


def hunspell(texts: Sequence[str], language: Language) -> list[str] | None:
    """None where Hunspell or its dictionary is not installed."""
    command = ["hunspell", "-a", "-i", "utf-8", "-d", HUNSPELL_DICTIONARIES[language.code]]
    banner = _run(command, "")
    if banner is None:
        return None

    def correct() -> list[str]:
        tokens = [[token for token in tokenize(text, language) if is_word(token.view)] for text in texts]
        words = sorted({token.view for own in tokens for token in own})
        answer = _run(command, "".join(f"^{word}\n" for word in words)) or ""
        # A misspelt word's line is `& word count offset: first, second, ...`.
        lines = (line.partition(": ") for line in answer.splitlines() if line.startswith("& "))
        first = {head.split()[1]: suggestions.split(", ")[0] for head, _, suggestions in lines}
        return [
            apply_edits(
                text, [Splice(token.start, token.end, first[token.view]) for token in own if token.view in first]
            )
            for text, own in zip(texts, tokens, strict=True)
        ]

    return _remembered("Hunspell", [banner, *command, *texts], correct)


def harper(texts: Sequence[str], folder: Path) -> list[str] | None:
    """`folder` is where `npm install harper.js` was run. None where Harper cannot be started."""
    script = (Path(__file__).parent / "harper.mjs").read_text(encoding="utf-8")
    answer = _run(["node", "--input-type=module", "--eval", script], json.dumps(texts), folder)
    return list(json.loads(answer)) if answer else None


def _run(command: list[str], given: str, folder: Path | None = None) -> str | None:
    if not shutil.which(command[0]):
        return None
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", errors="replace", cwd=folder)
    return None if done.returncode else done.stdout


def _remembered(peer: str, inputs: list[str], correct: Callable[[], list[str]]) -> list[str]:
    """Suggestions take minutes, and do not change when our model does."""

    def build(folder: Path) -> None:
        (folder / "outputs.json").write_text(json.dumps(correct()))

    name = f"peer-{sha256(json.dumps(inputs).encode()).hexdigest()[:12]}"
    return list(json.loads((cache.built(name, f"{peer}'s answers", build) / "outputs.json").read_bytes()))

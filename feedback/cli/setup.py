"""`download`, `doctor` and `shortcut`: preparing a machine, and saying what it has."""

import platform
import sys
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feedback.cli.common import with_reviewer
from feedback.errors import GreenpenError
from feedback.languages import ALL_LANGUAGES, find_language

if TYPE_CHECKING:
    from feedback.review import Reviewer


@click.command()
@click.option("--lang", multiple=True, help="Prepare only this language; may be repeated. The default is all.")
@with_reviewer
def download(reviewer: "Reviewer", lang: tuple[str, ...]) -> None:
    """Fetch and prepare everything for use offline. With --engine llm, the language model too."""
    from feedback.chat.hub import fetch
    from feedback.chat.protocol import ChatFailure

    languages = [find_language(code, ALL_LANGUAGES) for code in lang]
    builtin, analyst = reviewer.builtin, reviewer.analyst
    for language in languages or [own for code, own in ALL_LANGUAGES.items() if builtin.files.has_language(code)]:
        builtin.model(language)
        if analyst.is_fitted:
            analyst.source(language)
    try:
        if reviewer.chat and reviewer.chat.engine == "llm":
            fetch(reviewer.chat.model)
    except ChatFailure as failure:
        raise GreenpenError(str(failure)) from failure
    click.echo("Greenpen is ready to work offline.")


@click.command()
@with_reviewer
def doctor(reviewer: "Reviewer") -> None:
    """Say what hardware, models and engine were found. Downloads nothing."""
    import ctranslate2

    from feedback import cache
    from feedback.chat import hub
    from feedback.encoder import meaning, runtime
    from feedback.encoder.files import ModelFiles
    from feedback.lexicon import lookup
    from feedback.paths import cache_folder

    files = ModelFiles(reviewer.models)
    trained = [language for code, language in ALL_LANGUAGES.items() if files.has_language(code)]
    ready = [language.code for language in trained if cache.is_built(lookup.cache_name(language, files.folder))]
    waiting = [language.code for language in trained if language.code not in ready]
    prepared = cache.is_built(runtime.cache_name(files))
    llm = reviewer.chat.model if reviewer.chat and reviewer.chat.engine == "llm" else hub.DEFAULT_MODEL
    facts = {
        "Greenpen": f"{version('greenpen')} on Python {platform.python_version()}, {platform.platform()}",
        "CPU": f"{platform.machine()}, {runtime.usable_cores()} cores",
        "CUDA GPUs": ctranslate2.get_cuda_device_count() or "none",
        "Engine": reviewer.engine_name,
        "Language model": f"{llm}, " + ("downloaded" if hub.local_folder(llm) else "not downloaded"),
        "Model": f"{files.folder} (adapter {files.adapter_hash}, trained on {files.words:,} words)",
        "Encoder": f"{files.base}, " + ("ready" if prepared else "not prepared yet: run `greenpen download`"),
        "Sentence encoder": "ready" if cache.is_built(meaning.CACHE_NAME) else "downloaded on first use",
        "Languages ready": ", ".join(ready) or "none",
        "Prepared on first use": ", ".join(waiting) or "none",
        "Cache": cache_folder(),
    }
    for name, fact in facts.items():
        click.echo(f"{name + ':':<23}{fact}")


@click.command()
@click.option("--classroom", is_flag=True, help="Make one that also serves the pupils' devices.")
def shortcut(classroom: bool) -> None:
    """Put a launcher on the desktop and in the menu. Closing its window stops the app."""
    from pyshortcuts import make_shortcut

    from feedback.paths import packaged

    # On Linux and macOS the path goes into a command line as it is.
    python = f'"{sys.executable}"' if " " in sys.executable and sys.platform != "win32" else sys.executable
    try:
        made = make_shortcut(
            "-P -m feedback" + " --host 0.0.0.0" * classroom,
            name="Greenpen classroom" if classroom else "Greenpen",
            description="Feedback on language learners' writing",
            icon=str(packaged("static") / "icon.svg") if sys.platform == "linux" else None,
            executable=python,
        )
    except OSError as error:
        raise GreenpenError(f"Could not write the launcher to {error.filename} ({error.strerror}).") from error
    click.echo(f"Made {Path(made.desktop_dir) / made.target}")

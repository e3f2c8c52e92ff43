"""`download` and `doctor`: preparing a machine, and saying what it has."""

import platform
from importlib.metadata import version
from typing import TYPE_CHECKING

import click

from feedback.cli.common import with_reviewer
from feedback.languages import LANGUAGES, find_language

if TYPE_CHECKING:
    from feedback.review import Reviewer


@click.command()
@click.option("--lang", multiple=True, help="Prepare only this language; may be repeated. The default is all.")
@with_reviewer
def download(reviewer: "Reviewer", lang: tuple[str, ...]) -> None:
    """Fetch and prepare everything for use offline."""
    languages = [find_language(code) for code in lang]
    builtin = reviewer.builtin
    for language in languages or [language for code, language in LANGUAGES.items() if builtin.files.has_language(code)]:
        builtin.model(language)
    click.echo("Greenpen is ready to work offline.")


@click.command()
@with_reviewer
def doctor(reviewer: "Reviewer") -> None:
    """Say what hardware, models and engine were found. Downloads nothing."""
    import ctranslate2

    from feedback import cache
    from feedback.encoder import runtime
    from feedback.encoder.files import ModelFiles
    from feedback.lexicon import lookup
    from feedback.paths import cache_folder

    files = ModelFiles(reviewer.models)
    trained = [language for code, language in LANGUAGES.items() if files.has_language(code)]
    ready = [language.code for language in trained if cache.is_built(lookup.cache_name(language, files.folder))]
    waiting = [language.code for language in trained if language.code not in ready]
    prepared = cache.is_built(runtime.cache_name(files))
    facts = {
        "Greenpen": f"{version('greenpen')} on Python {platform.python_version()}, {platform.platform()}",
        "CPU": f"{platform.machine()}, {runtime.usable_cores()} cores",
        "CUDA GPUs": ctranslate2.get_cuda_device_count() or "none",
        "Engine": reviewer.engine_name,
        "Model": f"{files.folder} (adapter {files.adapter_hash}, trained on {files.words:,} words)",
        "Encoder": f"{files.base}, " + ("ready" if prepared else "not prepared yet: run `greenpen download`"),
        "Languages ready": ", ".join(ready) or "none",
        "Prepared on first use": ", ".join(waiting) or "none",
        "Cache": cache_folder(),
    }
    for name, fact in facts.items():
        click.echo(f"{name + ':':<23}{fact}")

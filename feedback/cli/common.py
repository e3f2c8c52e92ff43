"""Options, input and output that several commands share."""

import sys
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any, BinaryIO

import click

from feedback.chat.loading import QUANTIZATIONS
from feedback.choices import EXPLANATION_LANGUAGES, STYLES
from feedback.cli.process import tune_process
from feedback.engines import ENGINES

INCOMPLETE = 3
"""The exit status when the output is whole, but a part of it was not checked as asked."""

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

input_argument = click.argument("file", type=click.File("rb"), default="-")
detected_language_option = click.option("--lang", help="A code such as de or de-CH. Detected when left out.")
language_option = click.option("--lang", required=True, help="A code such as de.")
style_option = click.option(
    "--style",
    type=click.Choice(STYLES),
    default="minimal",
    show_default=True,
    help="Minimal mends errors; fluency also improves the wording.",
)
rows_option = partial(click.option, "--rows", type=click.IntRange(1), show_default=True, help="Dev rows for each set.")
explain_option = click.option(
    "--explain-in", type=click.Choice(EXPLANATION_LANGUAGES), default="en", help="The explanations' language."
)
data_option = click.option("--data", type=EXISTING_FOLDER, required=True, help="The folder of corpora.")


_REVIEWER_OPTIONS: dict[str, dict[str, Any]] = {
    "engine": {"type": click.Choice(ENGINES), "default": "auto", "show_default": True},
    "model": {"help": "For llm, a Hugging Face name or a folder; for server, its name there; else as --builtin-model."},
    "server_url": {"help": "An OpenAI-compatible endpoint. Its key is read from GREENPEN_SERVER_KEY."},
    "server_timeout": {"type": click.FloatRange(0, min_open=True), "help": "Seconds to wait for an answer; 60."},
    "quantize": {"type": click.Choice(QUANTIZATIONS), "help": "4bit on a GPU, none on a CPU."},
    "adapter": {"type": EXISTING_FOLDER, "help": "A LoRA adapter for the llm engine."},
    "builtin_model": {"help": "A folder that `greenpen train` wrote, in place of the shipped model."},
    "tagger": {
        "type": click.Choice(["dictionary", "udpipe"]),
        "default": "dictionary",
        "help": "Whose lemmas and tags name the errors: Greenpen's own, or spacy-udpipe's.",
    },
    "udpipe_model": {"type": EXISTING_FILE, "help": "A .udpipe file, in place of spacy-udpipe's download."},
}


def with_reviewer(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose an engine, and passes the command a `reviewer` in their place."""

    @wraps(command)
    def with_engine_options(**options: Any) -> None:
        from feedback.review import Reviewer

        reviewer = Reviewer(**{name: options.pop(name) for name in _REVIEWER_OPTIONS})
        tune_process(needs_torch=reviewer.engine_name == "llm")
        command(reviewer=reviewer, **options)

    for name, settings in reversed(_REVIEWER_OPTIONS.items()):
        click.option(f"--{name.replace('_', '-')}", **settings)(with_engine_options)
    return with_engine_options


def read_text(file: BinaryIO) -> str:
    from feedback.documents.reading import LARGEST_FILE, read_document

    name = str(getattr(file, "name", "-"))
    return read_document(file.read(LARGEST_FILE + 1), "The input" if name in ("<stdin>", "-") else name)


def write(text: str) -> None:
    """As UTF-8 and with the line ends that it has, whatever the terminal's settings."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()

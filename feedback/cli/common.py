"""Options, input and output that several commands share."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from feedback.errors import GreenpenError

if TYPE_CHECKING:
    from feedback.review import Reviewer

INCOMPLETE = 3
"""The exit status when the output is whole, but a part of it was not checked as asked."""
LARGEST_INPUT = 20_000_000

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

input_argument = click.argument("file", type=click.File("rb"), default="-")
detected_language_option = click.option("--lang", help="A code such as de or de-CH. Detected when left out.")
language_option = click.option("--lang", required=True, help="A code such as de.")
style_option = click.option(
    "--style",
    type=click.Choice(["minimal", "fluency"]),
    default="minimal",
    show_default=True,
    help="Minimal mends errors; fluency also improves the wording.",
)
rows_option = click.option(
    "--rows", type=click.IntRange(1), default=800, show_default=True, help="Dev rows for each set."
)
data_option = click.option("--data", type=EXISTING_FOLDER, required=True, help="The folder of corpora.")


def with_reviewer(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose an engine, and passes the command a `reviewer` in their place."""

    @click.option("--engine", type=click.Choice(["auto", "builtin"]), default="auto", show_default=True)
    @click.option("--model", help="A folder that `greenpen train` wrote, in place of the shipped model.")
    @wraps(command)
    def with_engine_options(engine: str, model: str | None, **others: Any) -> None:
        command(reviewer=_reviewer(engine, model), **others)

    return with_engine_options


def _reviewer(engine: str, model: str | None) -> "Reviewer":
    from feedback.review import Reviewer

    return Reviewer(engine, model)


def read_text(file: BinaryIO) -> str:
    from feedback.text.files import decode

    name = "The input" if file.name in ("<stdin>", "-") else str(file.name)
    content = file.read(LARGEST_INPUT + 1)
    if len(content) > LARGEST_INPUT:
        raise GreenpenError(f"{name} is over the limit of {LARGEST_INPUT // 10**6} MB: check it in parts.")
    return decode(content, name)


def write(text: str) -> None:
    """As UTF-8 and with the line ends that it has, whatever the terminal's settings."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()

"""The command's entry point, which starts the app when no subcommand is given."""

import logging
import sys
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from feedback.cli.classes import mark_class
from feedback.cli.common import with_reviewer
from feedback.cli.evaluate import evaluate
from feedback.cli.setup import doctor, download, shortcut
from feedback.cli.texts import check, correct, detect
from feedback.cli.train import train
from feedback.cli.words import words
from feedback.errors import GreenpenError

if TYPE_CHECKING:
    from feedback.review import Reviewer


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        log = logging.getLogger("feedback")
        log.handlers, log.level, log.propagate = [logging.StreamHandler(sys.stderr)], logging.INFO, False
        try:
            return super().invoke(ctx)
        except GreenpenError as error:
            raise click.ClickException(str(error)) from error


@click.group("greenpen", cls=_Commands, invoke_without_command=True, context_settings={"max_content_width": 100})
@click.option("--port", type=click.IntRange(0, 65535), help="7860, or a free one if that is taken.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for a class.")
@click.option(
    "--allow-origin", "origins", multiple=True, help="A website or plug-in that may use the APIs; may be repeated."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.version_option(package_name="greenpen")
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """Feedback on language learners' writing, offline. Without a command, starts the app."""
    if context.invoked_subcommand is None:
        _start_app(**options)
    elif given := [name for name in options if context.get_parameter_source(name) is ParameterSource.COMMANDLINE]:
        raise click.UsageError(f"Put --{given[0].replace('_', '-')} after the name of the command.")


@with_reviewer
def _start_app(reviewer: "Reviewer", port: int | None, host: str, origins: tuple[str, ...], no_browser: bool) -> None:
    from feedback.web.server import serve

    serve(reviewer, host, port, origins, open_browser=not no_browser)


main.params += click.command()(with_reviewer(lambda: None)).params
for command in (correct, check, detect, words, mark_class, download, doctor, shortcut, evaluate, train):
    main.add_command(command)

"""`train`: makes a model folder."""

from pathlib import Path
from typing import Any

import click

from feedback.cli.common import EXISTING_FOLDER, data_option, rows_option

out_option = click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model folder."
)


class _WithDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if named else ["builtin", *args])


@click.group(cls=_WithDefault)
def train() -> None:
    """Rebuild or fine-tune the models. With options alone, runs `builtin`."""


@train.command()
@data_option
@out_option
@click.option("--steps", type=click.IntRange(1), default=6000, show_default=True, help="Of 600 words each.")
@click.option(
    "--base", default="FacebookAI/xlm-roberta-base", show_default=True, help="Any size of XLM-R, or a folder."
)
@click.option("--from", "start", type=EXISTING_FOLDER, help="Continue from this model folder, such as models/.")
@click.option("--seed", default=0, show_default=True, help="Use a new one with --from, for new examples.")
@click.option("--device", type=click.Choice(["cpu", "cuda"]), help="CUDA where there is one.")
@click.option("--learning-rate", type=click.FloatRange(0, min_open=True), default=7e-4, show_default=True)
@rows_option
@click.pass_context
def builtin(context: click.Context, /, rows: int, **options: Any) -> None:
    """Train the built-in model, then fit its thresholds. Run it again to resume."""
    from feedback.train.loop import Run, Trainer

    Trainer(Run(**options)).train()
    context.invoke(heads, data=options["data"], out=options["out"], rows=rows)


@train.command()
@data_option
@out_option
@rows_option
def heads(data: Path, out: Path, rows: int) -> None:
    """Refit all that reads a folder's adapter after training: the confidence model and the thresholds."""
    from feedback.evaluate.corpora import DataFolder
    from feedback.evaluate.suite import Suite
    from feedback.train.calibrate import calibrate

    calibrate(out, Suite(DataFolder(data), rows))
    click.echo(f"The model is ready: use it with --model {out}", err=True)

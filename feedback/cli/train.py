"""`train`: makes a model folder."""

from pathlib import Path
from typing import Any

import click

from feedback.chat.loading import QUANTIZATIONS
from feedback.cli.common import EXISTING_FILE, EXISTING_FOLDER, data_option, rows_option, style_option

TUNING_ROWS = 1600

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
@rows_option(default=TUNING_ROWS)
@click.pass_context
def builtin(context: click.Context, /, rows: int, **options: Any) -> None:
    """Train the built-in model, then fit its thresholds. Run it again to resume."""
    from feedback.train.loop import Run, Trainer

    Trainer(Run(**options)).train()
    context.invoke(heads, data=options["data"], out=options["out"], rows=rows)


@train.command()
@data_option
@out_option
@rows_option(default=TUNING_ROWS)
@click.option("--only", type=click.Choice(["correction", "words"]), help="Refit just this part.")
def heads(data: Path, out: Path, rows: int, only: str | None) -> None:
    """Refit all that reads a folder's adapter: the confidence model, the thresholds, word difficulty, the ranker."""
    from feedback.evaluate.corpora import DataFolder
    from feedback.evaluate.suite import Suite
    from feedback.train.calibrate import calibrate
    from feedback.train.forms import count_forms
    from feedback.train.words.fitting import WordFitter

    count_forms(DataFolder(data), out)
    if only != "words":
        calibrate(out, Suite(DataFolder(data), rows))
    if only != "correction":
        WordFitter(out, DataFolder(data)).run()
    click.echo(f"The model is ready: use it with --model {out}", err=True)


@train.command()
@click.argument("sources", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--reference", "references", type=EXISTING_FILE, multiple=True, help="One for each source without any.")
@click.option("--lang", help="Of all sources; each file's is detected when left out.")
@style_option
@click.option("--model", help="A Hugging Face chat model or a folder; the llm engine's default when left out.")
@click.option("--quantize", type=click.Choice(QUANTIZATIONS), help="4bit on a GPU, none on a CPU.")
@out_option
@click.option("--steps", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--batch-size", type=click.IntRange(1), default=8, show_default=True, help="Sentences in a step.")
@click.option("--learning-rate", type=click.FloatRange(0, min_open=True), default=2e-4, show_default=True)
@click.option("--seed", default=0, show_default=True)
def llm(sources: tuple[Path, ...], references: tuple[Path, ...], lang: str | None, style: str, **options: Any) -> None:
    """Fine-tune a chat model with QLoRA on SOURCES: JSON Lines, M2 or MultiGEC files. Run it again to resume."""
    from feedback.train.llm.lessons import read_lessons
    from feedback.train.llm.tuning import Tuning

    tuning = Tuning(**options)
    before, after = tuning.run(read_lessons(sources, references, lang, style))
    click.echo(f"Loss on held-out sentences: {before:.4f} before, {after:.4f} after.")
    click.echo(f"The adapter is ready: use it with --adapter {tuning.out}", err=True)

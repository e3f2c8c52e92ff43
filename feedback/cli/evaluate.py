"""`evaluate`: scores Greenpen or any other system."""

import json
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feedback.cli.common import (
    EXISTING_FILE,
    EXISTING_FOLDER,
    INCOMPLETE,
    data_option,
    language_option,
    rows_option,
    style_option,
    with_reviewer,
    write,
)
from feedback.cli.words import verdicts
from feedback.errors import GreenpenError
from feedback.languages import ALL_LANGUAGES, find_language

if TYPE_CHECKING:
    from feedback.review import Reviewer

NEW_FILE = click.Path(dir_okay=False, path_type=Path)
output_option = click.option("--output", type=EXISTING_FILE, help="Another system's output, to score instead of ours.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")


@click.group()
def evaluate() -> None:
    """Score Greenpen, a baseline or any system's output."""


@evaluate.command()
@click.argument("source", type=EXISTING_FILE)
@language_option
@click.option("--reference", "references", type=EXISTING_FILE, multiple=True, help="May be repeated.")
@output_option
@click.option("--baseline", type=click.Choice(["zero-edit", "one-shot"]), help="Score a baseline instead.")
@style_option
@click.option("--by-type", is_flag=True, help="Add a score for each error type.")
@click.option("--scribendi", metavar="MODEL", help="Add the Scribendi score under this causal language model.")
@click.option("--save", type=NEW_FILE, help="Write the scored output: .txt, .jsonl, .md or .m2.")
@click.option("--save-references", type=NEW_FILE, help="Write the references' edits as M2.")
@json_option
@with_reviewer
def correction(reviewer: "Reviewer", lang: str, as_json: bool, **options: Any) -> None:
    """Score corrections of SOURCE: ERRANT, GLEU, Scribendi and the share of correct texts left alone.

    The format follows the file's ending: .m2, .jsonl, .md (MultiGEC), or else a text on each line.
    """
    from feedback.evaluate.task import CorrectionTask

    scores = CorrectionTask(find_language(lang), **options).run(reviewer)
    _print(scores, as_json)
    if scores.get("not_checked"):
        click.echo(f"{scores['not_checked']} texts were not fully checked by the engine named.", err=True)
        raise click.exceptions.Exit(INCOMPLETE)


@evaluate.command()
@click.argument("labels", type=EXISTING_FILE)
@language_option
@output_option
@click.option("--naive-bayes", "training", type=EXISTING_FILE, help="Score EliCoDe's baseline, trained on this file.")
@click.option("--save", type=NEW_FILE, help="Write the scored labels.")
@json_option
@with_reviewer
def detection(
    reviewer: "Reviewer",
    labels: Path,
    lang: str,
    output: Path | None,
    training: Path | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Score token labels against LABELS, a MultiGED file."""
    from feedback.evaluate import formats
    from feedback.evaluate.detection import NaiveBayes, detect, token_counts

    if output and training:
        raise GreenpenError("--output and --naive-bayes each name the system to score: give only one.")
    formats.require_free(save, [labels, output, training])
    language, truth = find_language(lang), formats.read_marked(labels)
    if output:
        system, found = output.name, formats.read_marked(output)
    elif training:
        system, found = "naive-bayes", list(map(NaiveBayes(formats.read_marked(training)).mark, truth))
    else:
        system, found = (
            f"builtin-{reviewer.builtin.files.adapter_hash}",
            list(detect(reviewer.builtin, truth, language)),
        )
    if save:
        formats.write_text(save, "".join(map(formats.format_marked, found)))
    signature = f"lang:{language.tag}|system:{system}|sentences:{len(truth)}|greenpen:{version('greenpen')}"
    _print({"tokens": token_counts(truth, found).summary(), "signature": signature}, as_json)


@evaluate.command()
@click.argument("gold", type=EXISTING_FILE)
@language_option
@output_option
@click.option("--frequency", "training", type=EXISTING_FILE, help="Score MLSP's baseline, fitted to this file.")
@json_option
@with_reviewer
def words(
    reviewer: "Reviewer", gold: Path, lang: str, output: Path | None, training: Path | None, as_json: bool
) -> None:
    """Score complexity and substitutes against GOLD, in JSON Lines or MLSP's TSV."""
    from feedback.evaluate.word_formats import read_word_items
    from feedback.evaluate.words import frequency_baseline, word_scores

    if output and training:
        raise GreenpenError("--output and --frequency each name the system to score: give only one.")
    language, items, notices = find_language(lang, ALL_LANGUAGES), read_word_items(gold), False
    if output:
        system, found = output.name, read_word_items(output)
    elif training:
        ratings = frequency_baseline(read_word_items(training), items, reviewer.builtin.model(language).lexicon)
        system = "frequency"
        found = [replace(item, complexity=own, substitutes=None) for item, own in zip(items, ratings, strict=True)]
    else:
        answers = list(verdicts(reviewer, items, lang, scores_only=not any(item.substitutes for item in items)))
        system, notices = reviewer.engine_name, any(answer.notice for answer in answers)
        found = [
            replace(item, complexity=answer.complexity, substitutes=answer.substitutes)
            for item, answer in zip(items, answers, strict=True)
        ]
    signature = f"lang:{language.tag}|system:{system}|items:{len(items)}|greenpen:{version('greenpen')}"
    _print(word_scores(items, found) | {"signature": signature}, as_json)
    if notices:
        raise click.exceptions.Exit(INCOMPLETE)


@evaluate.command()
@data_option
@click.option("--out", type=NEW_FILE, default="docs/quality.md", show_default=True)
@rows_option(default=800)
@click.option("--harper", type=EXISTING_FOLDER, default=".", help="The folder in which harper.js was installed.")
@with_reviewer
def report(reviewer: "Reviewer", data: Path, out: Path, rows: int, harper: Path) -> None:
    """Measure every language beside Hunspell and Harper, and write the quality page.

    The figures that the app shows go into the model folder.
    """
    from feedback.evaluate.corpora import DataFolder
    from feedback.evaluate.formats import require_free
    from feedback.evaluate.report import Report
    from feedback.evaluate.suite import Suite

    require_free(out, [])
    Report(reviewer, Suite(DataFolder(data), rows), harper).write(out)


def _print(scores: dict[str, Any], as_json: bool) -> None:
    if as_json:
        write(json.dumps(scores, ensure_ascii=False) + "\n")
        return
    for name, score in (scores | scores.get("by_type", {})).items():
        if name != "by_type":
            shown = "  ".join(f"{key} {value}" for key, value in score.items()) if isinstance(score, dict) else score
            write(f"{name:<14}{shown}\n")

"""`correct`, `check` and `detect`: the commands that read a learner's text."""

import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from feedback.choices import LEVELS
from feedback.cli.common import (
    INCOMPLETE,
    detected_language_option,
    explain_option,
    input_argument,
    language_option,
    read_text,
    style_option,
    with_reviewer,
    write,
)
from feedback.results import Review

if TYPE_CHECKING:
    from feedback.review import Reviewer

lines_option = click.option("--lines", is_flag=True, help="Take each line as a text of its own.")


@click.command()
@input_argument
@detected_language_option
@style_option
@lines_option
@with_reviewer
def correct(reviewer: "Reviewer", file: BinaryIO, lang: str | None, style: str, lines: bool) -> None:
    """Print the corrected text."""
    for review, _, line_end in _reviews(reviewer, read_text(file), lang, style, lines, flags=False, level=None):
        write(review.corrected + line_end)


@click.command()
@input_argument
@detected_language_option
@style_option
@lines_option
@click.option("--json", "as_json", is_flag=True, help="Print each review as one line of JSON.")
@click.option("--level", type=click.Choice(LEVELS), default="B1", show_default=True, help="Harder words are listed.")
@explain_option
@with_reviewer
def check(reviewer: "Reviewer", file: BinaryIO, as_json: bool, explain_in: str, **options: Any) -> None:
    """Print what was found, with explanations."""
    from feedback.cli.terminal import render

    for review, first_line, _ in _reviews(reviewer, read_text(file), explain_in=explain_in, **options):
        if as_json:
            write(review.to_json() + "\n")
        elif sys.stdout.isatty():
            click.echo(render(review, first_line, explain_in))
        else:
            write(click.unstyle(render(review, first_line, explain_in)) + "\n")


@click.command()
@input_argument
@language_option
@with_reviewer
def detect(reviewer: "Reviewer", file: BinaryIO, lang: str) -> None:
    """Label each token c (correct) or i (incorrect).

    The input is in MultiGED's format: a token on each line, and a blank line after each sentence.
    """
    from feedback.evaluate import detection, formats
    from feedback.languages import find_language

    language, sentences = find_language(lang), formats.parse_marked(formats.split_lines(read_text(file)))
    for sentence in detection.detect(reviewer.builtin, sentences, language):
        write(formats.format_marked(sentence))


def _reviews(
    reviewer: "Reviewer", text: str, lang: str | None, style: str, lines: bool, **options: Any
) -> Iterator[tuple[Review, int, str]]:
    """Each review with the number of its first line and its line end. Ends the command if any part was skipped."""
    from feedback.cli.terminal import place

    if lines:
        parts = [match.groups() for match in re.finditer(r"(?!\Z)([^\r\n]*)(\r\n|\r|\n|\Z)", text)]
        reviews = reviewer.review_each([line for line, _ in parts], lang, style, **options)
        ends = [end or "\n" for _, end in parts]
    else:
        reviews, ends = iter([reviewer.review(text, lang, style, **options)]), [""]
    complete = True
    for number, (review, end) in enumerate(zip(reviews, ends, strict=True), 1):
        yield review, number, end
        for part in review.unchecked:
            click.echo(f"Not checked at {place(review.text, part.start, number)}: {part.reason}", err=True)
        for notice in review.notices:
            click.echo(f"Line {number}: {notice}" if lines else notice, err=True)
        complete = complete and not review.unchecked and not review.notices
    if not complete:
        raise click.exceptions.Exit(INCOMPLETE)

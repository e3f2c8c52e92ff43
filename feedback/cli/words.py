"""`words`: scores words in context and offers simpler ones."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO

import click

from feedback.cli.common import INCOMPLETE, input_argument, language_option, read_text, with_reviewer, write
from feedback.errors import GreenpenError

if TYPE_CHECKING:
    from feedback.evaluate.word_formats import WordItem
    from feedback.review import Reviewer
    from feedback.words.analyst import Verdict

AT_ONCE = 4
scores_only_option = click.option("--scores-only", is_flag=True, help="Leave the substitutes out, which is far faster.")


@click.command()
@input_argument
@language_option
@scores_only_option
@with_reviewer
def words(reviewer: "Reviewer", file: BinaryIO, lang: str, scores_only: bool) -> None:
    """Add `complexity` and `substitutes` to JSON Lines of `context` and `target`, or to MLSP's TSV."""
    from feedback.evaluate.formats import split_lines
    from feedback.evaluate.word_formats import parse_word_items

    items = parse_word_items(split_lines(read_text(file)), "the input")
    complete = True
    for item, verdict in zip(items, verdicts(reviewer, items, lang, scores_only), strict=True):
        write(item.answered(verdict.complexity, verdict.substitutes) + "\n")
        complete = complete and not verdict.notice
    if not complete:
        raise click.exceptions.Exit(INCOMPLETE)


def verdicts(reviewer: "Reviewer", items: Sequence["WordItem"], lang: str, scores_only: bool) -> Iterator["Verdict"]:
    """Every line is checked before any is answered."""
    from concurrent.futures import ThreadPoolExecutor

    from feedback.languages import ALL_LANGUAGES, find_language
    from feedback.review import check_input
    from feedback.words.lookup import check_target

    find_language(lang, ALL_LANGUAGES)
    for item in items:
        try:
            check_target(item.target)
            check_input(item.context + item.target)
        except GreenpenError as error:
            raise GreenpenError(f"Line {item.line}: {error}") from error
    notices = set()
    threads = ThreadPoolExecutor(AT_ONCE)
    click.get_current_context().call_on_close(lambda: threads.shutdown(cancel_futures=True))
    for verdict in threads.map(lambda item: reviewer.word(item.context, item.target, lang, not scores_only), items):
        if verdict.notice and verdict.notice not in notices:
            click.echo(verdict.notice, err=True)
            notices.add(verdict.notice)
        yield verdict

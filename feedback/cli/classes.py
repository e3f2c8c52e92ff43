"""`class`: marks a class's essays, and writes what is handed back."""

from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from feedback.choices import DEPTHS, EXPLANATION_LANGUAGES, STYLES
from feedback.cli.common import EXISTING_FILE, INCOMPLETE, with_reviewer
from feedback.errors import GreenpenError

if TYPE_CHECKING:
    from feedback.classroom.work import ClassWork
    from feedback.review import Reviewer

CLASS_FILE = "class.greenpen"
SECONDS_BETWEEN_SAVES = 2


@click.command("class")
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder to write to.")
@click.option("--lang", "language", help="A code such as de. That of most essays when left out.")
@click.option("--style", type=click.Choice(STYLES), help="Minimal at first.")
@click.option("--depth", type=click.Choice(DEPTHS), help="What pupils see; answer at first.")
@click.option("--focus", help="Kinds of error to show pupils, such as case,comma; or all.")
@click.option("--cap", type=click.IntRange(0), help="The most marks in an essay; 0 for no limit.")
@click.option("--explain-in", type=click.Choice(EXPLANATION_LANGUAGES), help="English at first.")
@click.option("--word-list", type=EXISTING_FILE, help="Words that are never respelt, one on each line.")
@click.option("--drafts-of", type=EXISTING_FILE, help="The saved class that these are second drafts of.")
@with_reviewer
def mark_class(
    reviewer: "Reviewer",
    sources: tuple[Path, ...],
    out: Path,
    word_list: Path | None,
    drafts_of: Path | None,
    **settings: Any,
) -> None:
    """Mark the essays in SOURCES: files, folders, zips or a form's CSV; or export a saved class.

    Run it again to resume, to add essays or to change a setting. Earlier settings and decisions are kept.
    """
    from tqdm import tqdm

    from feedback.classroom import drafts, intake, marking
    from feedback.classroom.exports.bundle import into_folder
    from feedback.classroom.saving import write_atomically
    from feedback.classroom.work import SUFFIX
    from feedback.documents.reading import read_document

    saved = [path for path in sources if path.suffix == SUFFIX]
    first = _load(drafts_of) if drafts_of else None
    _check_places(sources, saved, out, drafts_of)
    earlier = next((path for path in (*saved, out / CLASS_FILE) if path.exists()), None)
    work = _load(earlier) if earlier else drafts.follow_on(first) if first else _load(None)
    _set(work, settings)
    if word_list:
        work.known_words = list(
            dict.fromkeys([*work.known_words, *read_document(word_list.read_bytes(), str(word_list)).split()])
        )
    if essays := [path for path in sources if path not in saved]:
        intake.take_in(work, intake.files_at(essays, leaving_out=out))
    if first:
        drafts.pair_drafts(first, work.essays)
    marking.choose_language(work)
    essays_done, next_save = marking.mark_waiting(work, reviewer), 0.0
    try:
        for _ in tqdm(essays_done, "Marking", len(marking.waiting(work)), unit="essay", disable=None):
            if monotonic() > next_save:
                write_atomically(out / CLASS_FILE, work.to_bytes())
                next_save = monotonic() + SECONDS_BETWEEN_SAVES
        for path in into_folder(work, reviewer, out):
            click.echo(f"A file of yours had its name, so this was written beside it: {path}", err=True)
    finally:
        write_atomically(out / CLASS_FILE, work.to_bytes())
    _conclude(work, out)


def _load(path: Path | None) -> "ClassWork":
    from feedback.classroom.work import ClassWork

    return ClassWork.parse(path.read_bytes(), str(path)) if path else ClassWork()


def _check_places(sources: tuple[Path, ...], saved: list[Path], out: Path, drafts_of: Path | None) -> None:
    own = (out / CLASS_FILE).resolve()
    if any(path.is_dir() and path.resolve() in (out.resolve(), (out / "pupils").resolve()) for path in sources):
        raise GreenpenError("--out is where the essays are: choose another folder, so that the two are not mixed.")
    if drafts_of and drafts_of.resolve() == own:
        raise GreenpenError("--out holds the first drafts: choose a new folder for the second ones.")
    if len(saved) > 1 or (saved and own.exists() and saved[0].resolve() != own):
        raise GreenpenError(
            f"That would replace one saved class with another: give one, and an --out without {CLASS_FILE}."
        )


def _set(work: "ClassWork", settings: dict[str, Any]) -> None:
    from feedback.languages import find_language

    given = {name: value for name, value in settings.items() if value is not None}
    convert: dict[str, Any] = {
        "language": lambda tag: find_language(tag).tag,
        "focus": lambda names: [name.strip() for name in names.split(",") if name.strip() not in ("", "all")],
        "cap": lambda cap: cap or None,
    }
    work.change_settings({name: convert.get(name, str)(value) for name, value in given.items()})


def _conclude(work: "ClassWork", out: Path) -> None:
    from feedback.cli.terminal import printable

    faults = [essay.problem for essay in work.essays if essay.problem]
    for essay in (essay for essay in work.essays if essay.is_marked):
        reasons = dict.fromkeys(
            [*(f"A part was not checked. {part.reason}" for part in essay.unchecked), *essay.notices]
        )
        faults += [f"{essay.file}: {reason}" for reason in reasons]
    for fault in faults:
        click.echo(printable(fault), err=True)
    marked = sum(essay.is_marked for essay in work.essays)
    click.echo(f"Marked {marked} of {len(work.essays)} essays. Start with {out / 'report.html'}")
    if faults:
        raise click.exceptions.Exit(INCOMPLETE)

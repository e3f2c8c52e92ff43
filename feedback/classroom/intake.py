"""Takes in a class as files, a folder, a zip or a form's CSV. A zip is read in memory, and never unpacked to disk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

import regex

from feedback.classroom.forms import form_rows
from feedback.classroom.names import free_name
from feedback.classroom.saving import fingerprint
from feedback.classroom.work import SUFFIX, ClassWork, Essay
from feedback.documents.reading import KINDS, LARGEST_FILE, is_word_file, read_document, too_large
from feedback.errors import GreenpenError
from feedback.review import check_input

MOST_FILES, LARGEST_CLASS = 500, 500_000_000
_LITTER = regex.compile(r"(?:^|/)(?:\.(?!\.?/)|__MACOSX/|~\$|(?:Thumbs\.db|desktop\.ini)$)")
_MOODLE_SUFFIX = regex.compile(r"_\d+_assignsubmission_\w+$")


@dataclass(frozen=True)
class Handed:
    """A file that has not been read yet."""

    path: str
    size: int
    read: Callable[[], bytes]


def files_at(paths: Sequence[Path], leaving_out: Path | None = None) -> list[Handed]:
    handed = []
    for path in paths:
        for file in path.rglob("*") if path.is_dir() else [path]:
            name = file.relative_to(path).as_posix() if path.is_dir() else file.name
            is_output = path.is_dir() and leaving_out and leaving_out.resolve() in file.resolve().parents
            if file.is_file() and not is_output and not _LITTER.search(name):
                handed.append(Handed(name.encode(errors="replace").decode(), file.stat().st_size, file.read_bytes))
                _check_limits(handed)
    return sorted(handed, key=lambda file: file.path.casefold())


def take_in(work: ClassWork, files: Sequence[Handed]) -> list[Essay]:
    """Adds the essays that the class does not have yet. A file that cannot be read is added with its cause."""
    files = [inner for file in files for inner in _unpacked(file, alone=len(files) == 1)]
    _check_limits(files)
    if not files:
        raise GreenpenError(f"There are no essays in this: hand in {', '.join(KINDS)} or .csv files.")
    known = {essay.id for essay in work.essays}
    essays = [essay for file in files for essay in _essays(file) if essay.id not in known]
    # A file that could not be read gives way to a better copy.
    kept = [old for old in work.essays if old.text or all(old.file != new.file for new in essays)]
    if len(kept) + len(essays) > MOST_FILES:
        raise GreenpenError(f"A class may have {MOST_FILES} essays: split it.")
    for essay in essays:
        essay.name = free_name(essay.name, kept)
        kept.append(essay)
    work.essays = kept
    return essays


def _check_limits(files: Sequence[Handed]) -> None:
    if len(files) > MOST_FILES:
        raise GreenpenError(f"This is over the limit of {MOST_FILES} files: hand in one class at a time.")
    if sum(file.size for file in files) > LARGEST_CLASS:
        raise GreenpenError(f"This is over the limit of {LARGEST_CLASS // 10**6} MB unpacked: split it.")


def _unpacked(file: Handed, alone: bool) -> list[Handed]:
    """A zip that cannot be opened stays a file, and is named among the problems."""
    if not file.path.lower().endswith(".zip"):
        return [file]
    try:
        archive = _open_zip(file.read())
    except (BadZipFile, OSError, ValueError, NotImplementedError) as error:
        if alone:
            raise GreenpenError(f"{file.path} is damaged or is not a zip: download it again.") from error
        return [file]
    entries = {entry: entry.filename.replace("\\", "/") for entry in archive.infolist()}
    folder = "" if alone else f"{file.path[:-4]}/"
    inner = [
        Handed(folder + name, entry.file_size, partial(archive.read, entry))
        for entry, name in entries.items()
        if not name.endswith("/") and not _LITTER.search(name)
    ]
    tops = {item.path.partition("/")[0] for item in inner}
    if alone and len(tops) == 1 and len(inner) > 1 and all("/" in item.path for item in inner):
        inner = [Handed(item.path.partition("/")[2], item.size, item.read) for item in inner]
    return sorted(inner, key=lambda item: item.path.casefold())


def _open_zip(content: bytes) -> ZipFile:
    try:
        # A Mac writes names in UTF-8 without saying so.
        return ZipFile(BytesIO(content), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(BytesIO(content))


def _essays(file: Handed) -> Iterator[Essay]:
    path, content = PurePosixPath(file.path), b""
    parts = (_MOODLE_SUFFIX.sub("", part) for part in (*path.parent.parts, path.stem) if part not in ("..", "/"))
    name, suffix = " - ".join(parts), path.suffix.lower()
    try:
        if suffix not in (*KINDS, ".csv", ".doc", ""):
            kind = "a saved class" if suffix == SUFFIX else "not a kind of file that Greenpen reads"
            raise GreenpenError(f"{file.path} is {kind}: hand in {', '.join(KINDS)} or .csv.")
        if file.size > LARGEST_FILE:
            raise too_large(file.path)
        content = _content(file)
        if suffix == ".csv":
            yield from (
                _essay(pupil, f"{file.path}, row {row}", text) for row, pupil, text in form_rows(content, file.path)
            )
        else:
            text = read_document(content, file.path)
            yield _essay(name, file.path, text, content if is_word_file(content) else None)
    except GreenpenError as error:
        identity = fingerprint(file.path.encode() + content)
        yield Essay(id=identity, name=name, file=file.path, problem=str(error))


def _content(file: Handed) -> bytes:
    try:
        return file.read()
    except Exception as error:  # The system's errors, and those of each way of compressing.
        cause = "it has a password" if "password" in str(error) else getattr(error, "strerror", None) or "it is damaged"
        raise GreenpenError(f"{file.path} could not be read ({cause}): get another copy.") from error


def _essay(name: str, file: str, text: str, word_file: bytes | None = None) -> Essay:
    text = regex.sub(r"\r\n?", "\n", text)
    essay = Essay(id=fingerprint(f"{file}\n{text}".encode(errors="replace")), name=name, file=file)
    try:
        check_input(text)
        if not any(map(str.isalpha, text)):
            raise GreenpenError("It is empty: no text found.")
        essay.text, essay.word_file = text, word_file
    except GreenpenError as error:
        essay.problem = f"{file}: {error}"
    return essay

"""Turns a document of any kind into its text, with a line for each paragraph."""

from collections.abc import Callable
from io import BytesIO
from pathlib import PurePath
from zipfile import ZipFile

import regex

from feedback.errors import GreenpenError
from feedback.text.files import decode

LARGEST_FILE, LARGEST_UNPACKED = 25_000_000, 100_000_000
KINDS = (".docx", ".odt", ".pdf", ".rtf", ".txt", ".md")
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_DELETED_RTF = regex.compile(r"\{[^{}]*?\\deleted(?![0a-z])(?:[^{}]++|(\{(?:[^{}]++|(?1))*+\}))*+\}")


def read_document(content: bytes, name: str) -> str:
    """Its first bytes tell a document's kind, so that a renamed or piped file is read too."""
    if len(content) > LARGEST_FILE:
        raise too_large(name)
    if content.startswith(_OFFICE_CONTAINER):
        raise GreenpenError(f"{name} is an old Word file or has a password: save it as .docx without one.")
    readers: dict[bytes, Callable[[bytes], str]] = {b"PK\x03\x04": _package, b"%PDF-": _pdf, b"{\\rtf": _rtf}
    read = next((reader for start, reader in readers.items() if content.startswith(start)), None)
    if read is None and not (content and PurePath(name).suffix.lower() in (".docx", ".odt", ".pdf")):
        return decode(content, name)
    try:
        text = (read or _package)(content)
    except GreenpenError as error:
        raise GreenpenError(f"{name} {error}") from error
    except Exception as error:  # Four parsers, each with errors of its own, meet a damaged file.
        cause = "has a password" if "password" in str(error).lower() else "is damaged or is not a text document"
        raise GreenpenError(f"{name} {cause}: open it, and save it again as .docx.") from error
    if not text.strip():
        raise GreenpenError(f"{name}: no text found. If it is a scan or a photo, it has to be typed in.")
    return text


def too_large(name: str) -> GreenpenError:
    return GreenpenError(f"{name} is over the limit of {LARGEST_FILE // 10**6} MB: remove its pictures, or split it.")


def is_word_file(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04") and "mimetype" not in ZipFile(BytesIO(content)).namelist()


def _package(content: bytes) -> str:
    from feedback.documents.opendocument import opendocument_text
    from feedback.documents.word import WordText

    if sum(entry.file_size for entry in ZipFile(BytesIO(content)).infolist()) > LARGEST_UNPACKED:
        raise GreenpenError(f"unpacks to more than {LARGEST_UNPACKED // 10**6} MB: remove its pictures, or split it.")
    return WordText.of(content).text if is_word_file(content) else opendocument_text(content)


def _pdf(content: bytes) -> str:
    from feedback.documents.pdf import pdf_text

    return pdf_text(content)


def _rtf(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    text: str = rtf_to_text(_DELETED_RTF.sub("", content.decode("latin-1").rstrip("\0")))
    # An emoji comes out as its two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16").removesuffix("\n")

"""The text of a PDF file, with the paragraphs that its line wraps and hyphenation took apart."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median_low
from threading import Lock
from typing import Any

import pypdfium2
import regex

from feedback.errors import GreenpenError
from feedback.languages import Language
from feedback.lexicon.lookup import Lexicon
from feedback.paths import packaged
from feedback.text.identify import identify

MOST_PAGES = 200
LEAST_SCAN = 0.5
"""The share of a page without text that pictures must cover to be taken for writing."""
_BREAK = "\x02"
"""What PDFium puts for a hyphen at the end of a line."""
_BROKEN_WORD = regex.compile(rf"([\p{{L}}\p{{M}}]*){_BREAK}([\p{{L}}\p{{M}}]*)")
_PAGE_NUMBER = regex.compile(r"\W*(?:\p{L}+ )?(\d{1,3})(?: ?(?:/|\p{L}{1,3}) ?\d{1,3})?\W*")
_LIST_MARKER = regex.compile(r"[-•◦▪–*\uf0b7]\s|\d{1,2}\)\s")
_pdfium = Lock()
"""PDFium cannot be used from two threads."""


@dataclass(frozen=True)
class _Line:
    text: str
    page: int
    page_width: float
    left: float
    right: float
    bottom: float
    first_word_width: float


def pdf_text(content: bytes) -> str:
    with _pdfium, pypdfium2.PdfDocument(content) as document:
        if len(document) > MOST_PAGES:
            raise GreenpenError(f"is over the limit of {MOST_PAGES} pages: split it.")
        pages = [_without_number(list(_lines(page, number))) for number, page in enumerate(document)]
        if not any(pages):
            return ""
        for number, page in enumerate(document):
            if not pages[number] and _picture_share(page) > LEAST_SCAN:
                raise GreenpenError(f"has a scan or a photo as page {number + 1}: type that page in, or remove it.")
    text = _paragraphs([line for lines in pages for line in lines])
    if _BREAK not in text:
        return text
    lexicon = _lexicon(identify(text.replace(_BREAK, "")))
    return _BROKEN_WORD.sub(lambda broken: _mended(broken[1], broken[2], lexicon), text)


def _picture_share(page: Any) -> float:
    bounds = (picture.get_bounds() for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return float(area / math.prod(page.get_size()))


def _paragraphs(lines: list[_Line]) -> str:
    pitch = median_low(
        [upper.bottom - lower.bottom for upper, lower in pairwise(lines) if upper.page == lower.page] or [0]
    )
    margin = widest = max(line.right for line in lines)
    # Where no line is long, none of them shows where the margin is.
    if margin < 0.7 * lines[0].page_width:
        margin = max(margin, lines[0].page_width - min(line.left for line in lines))
    text = lines[0].text
    for line, following in pairwise(lines):
        apart = line.page == following.page and line.bottom - following.bottom > 1.3 * pitch
        unfinished = following.text[0].islower() and line.right > 0.75 * widest and len(line.text.split()) > 4
        full = line.right + following.first_word_width > 0.98 * margin
        if line.text.endswith(("-", "\xad", _BREAK)) and line.text[-2:-1].isalpha():
            text = text[:-1] + _BREAK + following.text
        else:
            wrapped = (full or unfinished) and not apart and not _LIST_MARKER.match(following.text)
            text += (" " if wrapped else "\n") + following.text
    return text


def _lines(page: Any, number: int) -> Iterator[_Line]:
    characters, line = page.get_textpage(), list[tuple[int, str]]()
    for index in range(characters.count_chars() + 1):
        character = chr(pypdfium2.raw.FPDFText_GetUnicode(characters, index) or 10).replace("\ufffe", _BREAK)
        if character not in "\r\n" and (line or not character.isspace()):
            line.append((index, character))
        if character in f"\r\n{_BREAK}" and line:
            text = "".join(own for _, own in line).rstrip()
            first, word_end, last = (
                characters.get_charbox(line[place][0], loose=True)
                for place in (0, len(text.split()[0]) - 1, len(text) - 1)
            )
            whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield _Line(whole, number, page.get_width(), first[0], last[2], first[1], word_end[2] - first[0])
            line = []


def _without_number(lines: list[_Line]) -> list[_Line]:
    """A page's number stands well apart, above or below everything else."""
    by_height = sorted(lines, key=lambda line: line.bottom)
    edges = [(by_height[0], by_height[1]), (by_height[-1], by_height[-2])] if len(lines) > 1 else []
    apart = [line for line, inner in edges if abs(line.bottom - inner.bottom) > 20]
    numbers = [
        line for line in apart if (found := _PAGE_NUMBER.fullmatch(line.text)) and int(found[1]) == line.page + 1
    ]
    # "Task 1" at the top of the first page is a title.
    titles = [line for line in by_height[-1:] if line.page == 0 and line.text[0].isalpha()]
    return [line for line in lines if line not in numbers or line in titles]


def _mended(head: str, tail: str, lexicon: Lexicon) -> str:
    """The hyphen stays where it belongs to the word, as in "well-known"."""
    joined, hyphenated = head + tail, f"{head}-{tail}"
    of_two_words = all(len(part) > 2 and lexicon.entry(part).in_corpus for part in (head, tail))
    if not tail or (tail[0].isupper() and not head.isupper()) or (of_two_words and not lexicon.is_well_formed(joined)):
        return hyphenated
    return max(joined, hyphenated, key=lambda word: lexicon.entry(word).zipf)


@lru_cache(maxsize=1)
def _lexicon(language: Language) -> Lexicon:
    return Lexicon(language, packaged("models"))

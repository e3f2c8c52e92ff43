"""Cuts corrected texts into the very prompts that the engine sends, each with its right answer."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from feedback.chat.protocol import Prompt, as_text
from feedback.correct.prompted.prompts import correction_prompt
from feedback.errors import GreenpenError
from feedback.evaluate import formats
from feedback.languages import LANGUAGES, Language, find_language
from feedback.text.identify import identify
from feedback.text.sentences import split_sentences, with_neighbours
from feedback.text.tokens import tokenize


class Lesson(NamedTuple):
    prompt: Prompt
    answer: str
    document: str


def read_lessons(sources: Sequence[Path], references: Sequence[Path], lang: str | None, style: str) -> list[Lesson]:
    unused, lessons = list(references), list[Lesson]()
    for source in sources:
        sample = formats.read_rows(source, LANGUAGES["en"])[:100]
        language = find_language(lang) if lang else identify(" ".join(row.source for row in sample))
        rows = formats.read_rows(source, language)
        if all(row.references for row in rows):
            corrections = [row.references for row in rows]
        elif unused:
            corrections = formats.read_corrections(unused.pop(0), rows, language)
        else:
            raise GreenpenError(f"{source} has no corrections of its own: give them with --reference.")
        for number, (row, own) in enumerate(zip(rows, corrections, strict=True)):
            lessons += [
                Lesson(prompt, answer, f"{source} {row.document or number}")
                for corrected in own
                for prompt, answer in sentence_pairs(row.source, corrected, language, style)
            ]
    if unused:
        raise GreenpenError(f"{unused[0]} belongs to no source: give one --reference for each source without any.")
    return lessons


def sentence_pairs(text: str, corrected: str, language: Language, style: str) -> Iterator[tuple[Prompt, str]]:
    """The correction is cut where the writer's sentences start. A mark that was added stays with the one before."""
    sentences = with_neighbours(split_sentences(text, language, lambda _: False))
    old, new = tokenize(text, language), tokenize(corrected, language)
    offsets = [token.start for token in old]
    counterparts = [0] * len(old)
    for _, start, end, new_start, new_end in Levenshtein.opcodes(
        [token.view.lower() for token in old], [token.view.lower() for token in new]
    ).as_list():
        counterparts[start:end] = [min(new_start + step, new_end) for step in range(end - start)]
    cuts = [counterparts[bisect_left(offsets, item.tokens[item.owned.start].start)] for item in sentences[1:]]
    for sentence, (low, high) in zip(sentences, pairwise([0, *cuts, len(new)]), strict=False):
        if low < high and len(sentence.owned) == len(sentence.tokens):
            answer = " ".join(corrected[new[low].start : new[high - 1].end].split())
            yield correction_prompt(sentence.text, language, style, *sentence.neighbours), as_text(answer)

"""Splits a text into the sentences that are corrected one by one."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile, pairwise

import regex
from sentencex import get_sentence_boundaries

from feedback.languages import Language
from feedback.text.tokens import Token, capitalised, is_word, starts_sentence, tokenize

LONGEST_SENTENCE, WINDOW, MARGIN = 90, 48, 10
"""In tokens. A longer sentence is corrected in windows, each with a margin of context on both sides."""
LONGEST_HEADING = 12
WORDS_BEFORE, WORDS_AFTER = 15, 6

_LINE = regex.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_MARKER = regex.compile(r"\s*+(?:[-*+•◦▪–>]|#{1,6}|\d{1,2}[.)]|[a-z]\))[^\S\n]++(?=\S)")
_ORDINAL = regex.compile(r"\s*\d+\.")
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\v\x85\u2028]")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]")
_STOPS = ".!?…"


@dataclass(frozen=True)
class Sentence:
    """Equal to any other with the same words and layout, wherever it stands."""

    words: tuple[str, ...]
    needs_capital: bool = True
    """False for a list item, and for a sentence that goes on from a greeting."""
    needs_stop: bool = True
    """False for a heading or a list item."""
    in_capitals: bool = False
    """True if it was typed all in capitals, and `words` holds it in ordinary case."""
    neighbours: tuple[str, str] = ("", "")
    """The text just before and after it, for a corrector that reads that."""
    tokens: tuple[Token, ...] = field(default=(), compare=False)
    owned: range = field(default=range(0), compare=False)
    """The tokens that are this sentence's to edit. The others are context from a long sentence."""

    def alone(self) -> "Sentence":
        """As the built-in model caches it, whatever stands around it."""
        return replace(self, neighbours=("", ""))

    @property
    def span(self) -> tuple[int, int]:
        """The offsets of what it owns."""
        return self.tokens[self.owned[0]].start, self.tokens[self.owned[-1]].end

    @property
    def text(self) -> str:
        """The words on one line, with a space wherever the writer left a gap."""
        gaps = ["", *(" " * (token.end < following.start) for token, following in pairwise(self.tokens))]
        return "".join(gap + word for gap, word in zip(gaps, self.words, strict=True))


@dataclass
class _Block:
    start: int
    end: int
    listed: bool


def split_sentences(text: str, language: Language, is_function_word: Callable[[str], bool]) -> list[Sentence]:
    sentences: list[Sentence] = []
    blocks = _blocks(text, is_function_word)
    goes_on = False
    for block in blocks:
        tokens = tokenize(text, language, block.start, block.end)
        # Emoji before a sentence are no part of it, and only distract the model.
        parts = [list(dropwhile(_is_emoji, part)) for part in _parts(text, block, tokens, language)]
        parts = list(filter(None, parts))
        for number, part in enumerate(parts):
            needs_capital = number > 0 or not (block.listed or goes_on)
            needs_stop = len(parts) > 1 or not (block.listed or len(blocks) > 1)
            sentences += _in_windows(
                part, needs_capital, (needs_stop or len(part) > LONGEST_HEADING) and not _is_emoji(part[-1])
            )
        goes_on = text[block.start : block.end].rstrip().endswith((",", ":", ";"))
    return sentences


def in_ordinary_case(sentence: Sentence, usual_case: Callable[[str], str]) -> Sentence:
    """The model reads capitals badly, and would take each of them for an error."""
    words = sentence.words
    letters = "".join(filter(is_word, words))
    if len(letters) < 10 or sum(map(str.isupper, letters)) < 0.8 * len(letters):
        return sentence
    usual = [usual_case(word.lower()) if is_word(word) else word for word in words]
    cased = (
        capitalised(word) if starts_sentence(usual, index) and is_word(word) else word
        for index, word in enumerate(usual)
    )
    return replace(sentence, words=tuple(cased), in_capitals=True)


def with_neighbours(sentences: list[Sentence]) -> list[Sentence]:
    texts = [[], *(sentence.text.split() for sentence in sentences), []]
    return [
        replace(sentence, neighbours=(" ".join(before[-WORDS_BEFORE:]), " ".join(after[:WORDS_AFTER])))
        for before, sentence, after in zip(texts, sentences, texts[2:], strict=False)
    ]


def _is_emoji(token: Token) -> bool:
    return _EMOJI.match(token.view) is not None


def _blocks(text: str, is_function_word: Callable[[str], bool]) -> list[_Block]:
    """Paragraphs, headings and list items. Lines that were only wrapped are one block."""
    lines = [line for line in _LINE.finditer(text) if line[0].strip()]
    blocks: list[_Block] = []
    for number, line in enumerate(lines):
        marker = _MARKER.match(text, line.start(), line.end())
        previous = lines[number - 1] if number else None
        if previous and _LINE_BREAK.fullmatch(text, previous.end(), line.start()):
            width = max(len(near[0]) for near in lines[max(number - 2, 0) : number + 1])
            # "am\n3. Mai" is a date, not a list.
            dated = _ORDINAL.match(line[0]) and is_function_word(previous[0].split()[-1])
            if dated or (not marker and _is_wrapped(previous[0].rstrip(), line[0].lstrip(), width, is_function_word)):
                blocks[-1].end = line.end()
                continue
        blocks.append(_Block(marker.end() if marker else line.start(), line.end(), listed=bool(marker)))
    return blocks


def _is_wrapped(line: str, following: str, width: int, is_function_word: Callable[[str], bool]) -> bool:
    if line[-1] in _STOPS and len(line.split()[-1]) > 4:
        return False
    if following[0].islower() or is_function_word(line.split()[-1]):
        return True
    if line[-1] in ",:" and len(line.split()) <= 5:
        return False
    return len(line.split()) > 2 and len(line) + 1 + len(following.split()[0]) > 0.9 * width


def _parts(text: str, block: _Block, tokens: list[Token], language: Language) -> Iterator[list[Token]]:
    flat = regex.sub(r"\s", " ", text[block.start : block.end])
    starts = [token.start for token in tokens]
    proposed = (block.start + found["start_index"] for found in get_sentence_boundaries(language.code, flat))
    cuts = {bisect_left(starts, start) for start in proposed}
    if language.code == "el":
        cuts |= {n + 1 for n, (mark, after) in enumerate(pairwise(tokens)) if mark.view == ";" and after.view.istitle()}
    cuts = {cut for cut in cuts if 0 < cut < len(tokens) and not _follows_abbreviation(tokens, cut)}
    for start, end in pairwise([0, *sorted(cuts), len(tokens)]):
        if start < end:
            yield tokens[start:end]


def _follows_abbreviation(tokens: list[Token], cut: int) -> bool:
    """Lower case after an ordinal, an initial or an ellipsis goes on with the sentence."""
    if cut < 2 or not tokens[cut].view[:1].islower():
        return not tokens[cut].view[:1].isalnum() and tokens[cut].start == tokens[cut - 1].end
    before, mark = tokens[cut - 2].view, tokens[cut - 1].view
    return mark not in ("!", "?") and (mark != "." or before[-1].isdigit() or len(before) <= 4)


def windows(length: int) -> Iterator[tuple[slice, range]]:
    """The stretches in which a sentence is read, each with the indexes in it that are its own."""
    size = LONGEST_SENTENCE if length <= LONGEST_SENTENCE else WINDOW
    for start in range(0, length, size):
        low = max(start - MARGIN, 0)
        yield slice(low, start + size + MARGIN), range(start - low, min(start + size, length) - low)


def _in_windows(tokens: list[Token], needs_capital: bool, needs_stop: bool) -> Iterator[Sentence]:
    for window, owned in windows(len(tokens)):
        first, last = window.start == 0, window.start + owned.stop == len(tokens)
        words = tuple(token.view for token in tokens[window])
        yield Sentence(words, needs_capital and first, needs_stop and last, tokens=tuple(tokens[window]), owned=owned)

"""The guard's first half: finds the corrected sentence in a chat model's reply, or refuses the reply."""

from collections.abc import Iterator, Sequence

import regex
from rapidfuzz.distance import Indel

from feedback.chat.protocol import Reply, as_typed
from feedback.correct.guard import QUOTES
from feedback.correct.protocol import NeedsStandIn
from feedback.languages import Language
from feedback.lexicon.spelling import without_accents
from feedback.text.identify import other_language
from feedback.text.tokens import SENTENCE_ENDS, is_punctuation, words_of

LEAST_SIMILARITY = {"minimal": 0.6, "fluency": 0.5}
LONGEST_OMISSION = {"minimal": 3, "fluency": 5}
LONGEST_ADDITION = 5
"""Words in a row, beyond those that they replace."""
MOST_LINES, MOST_CUTS = 12, 6

_THINKING = regex.compile(r"\A.*</think>|```\w*", regex.DOTALL)
_STRUCK_OUT = regex.compile(r"~~.+?~~")
_EMPHASIS = regex.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=\S)(.+?)(?<=\S)\1(?![\w*])|\*\*(\w+)\*\*")
_LIST_MARKER = regex.compile(r"\A\s*(?:[-*>]|#+|\d\.)\s+")

Words = tuple[str, ...]


def corrected_words(reply: Reply, source: Words, language: Language, style: str) -> Words:
    if not reply.finished:
        raise NeedsStandIn("The model's answer was cut off.")
    text = as_typed(_THINKING.sub("", reply.text))
    if not any(mark in word for word in source for mark in "*_`~"):
        text = _EMPHASIS.sub(r"\2\3", _STRUCK_OUT.sub("", text))
    lines = [line for line in text.splitlines() if line.strip()][:MOST_LINES]
    lines = lines if _LIST_MARKER.match(" ".join(source)) else [_LIST_MARKER.sub("", line) for line in lines]
    whole_lines = [tuple(words_of(line, language)) for line in (*lines, " ".join(lines))]
    found = [max(_stretches(line), key=lambda part: _similarity(source, part)) for line in whole_lines if line]
    if not found:
        raise NeedsStandIn("The model's answer was empty.")
    # A reply may quote the sentence as it was, beside its correction.
    changed = [part for part in found[:-1] if part != source and _similarity(source, part) > 0.8]
    words = max(changed or found, key=lambda part: _similarity(source, part))
    if _is_garbled(source, words, style):
        raise NeedsStandIn("The model answered, shortened or rewrote the text instead of correcting it.")
    if other_language(" ".join(words), language) and not other_language(" ".join(source), language):
        raise NeedsStandIn("The model translated the text instead of correcting it.")
    return words


def _stretches(line: Words) -> Iterator[Words]:
    """The line, and what is left of it without a preamble, quotation marks or a closing remark."""
    starts = [n + 1 for n, word in enumerate(line) if word in (":", ")") or word in QUOTES | SENTENCE_ENDS]
    ends = [n + (word in SENTENCE_ENDS) for n, word in enumerate(line) if word in QUOTES | SENTENCE_ENDS | {"("}]
    for start in (0, *starts[:MOST_CUTS]):
        yield from (line[start:end] for end in (len(line), *[end for end in ends if end > start][:MOST_CUTS]))


def _similarity(source: Words, words: Words) -> float:
    """By letters, so that a misspelt word is close to its correction. Of two equals, the one with a full stop wins."""
    stop = bool(words) and words[-1] in SENTENCE_ENDS and source[-1] not in QUOTES
    return Indel.normalized_similarity(_letters(source), _letters(words)) + 0.001 * stop


def _letters(words: Sequence[str]) -> str:
    return without_accents("".join(word for word in words if word not in SENTENCE_ENDS).casefold())


def _is_garbled(source: Words, words: Words, style: str) -> bool:
    if _similarity(source, words) < LEAST_SIMILARITY[style] or ("?" in source[-2:] and "?" not in words):
        # A learner's question mark after a statement may well become a full stop.
        return _letters(source) != _letters(words)
    old, new = ([word.casefold() for word in part if not is_punctuation(word)] for part in (source, words))
    shared = Indel.opcodes(old, new).as_matching_blocks()
    ends = [(0, 0), *((at + size, new_at + size) for at, new_at, size in shared)]
    growths = [(new_at - new_end) - (at - end) for (end, new_end), (at, new_at, _) in zip(ends, shared, strict=False)]
    # Words that only moved leave a hole in one place and a bulge in another.
    growth = len(new) - len(old)
    return max(min(growths), growth) < -LONGEST_OMISSION[style] or min(max(growths), growth) > LONGEST_ADDITION

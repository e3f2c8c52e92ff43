"""Turns a corpus's tokens back into text as people type it, and into our own words."""

from collections.abc import Sequence

from feedback.languages import Language
from feedback.text.tokens import CLOSERS, joins_next, tokenize

_CLITICS = frozenset(["'s", "n't", "'m", "'re", "'ve", "'ll", "'d"])


def detokenize(tokens: Sequence[str], language: Language) -> str:
    return "".join(_spaced(tokens, language))


def retokenize(tokens: Sequence[str], language: Language) -> tuple[list[str], list[list[int]]]:
    """Our own words for a corpus's tokens, each with the indexes of the tokens that it overlaps."""
    return overlapping_words(_spaced([token.replace('\\"', '"') for token in tokens], language), language)


def overlapping_words(parts: Sequence[str], language: Language) -> tuple[list[str], list[list[int]]]:
    owners = [number for number, part in enumerate(parts) for _ in part]
    ours = tokenize("".join(parts), language)
    return [token.view for token in ours], [sorted(set(owners[token.start : token.end])) for token in ours]


def _spaced(tokens: Sequence[str], language: Language) -> list[str]:
    spaced, glued, quoting = [], True, False
    for token in tokens:
        closes = token in CLOSERS or token.lower().replace("’", "'") in _CLITICS or set(token) <= set(".!?…")
        opens = token in ("$", "£", "„")
        if token in ('"', "“"):
            closes, opens = quoting, not quoting
        if token in ('"', "“", "„", "”"):
            quoting = opens
        spaced.append(token if glued or closes else f" {token}")
        glued = opens or joins_next(token, language)
    return spaced

"""Splits text into tokens that keep their offsets and carry a normalised view for the model."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from feedback.languages import Language
from feedback.text import japanese

CLOSERS = frozenset([*".,;:!?)]}%»”'·", "..."])
OPENERS = frozenset("([{«„¿¡")
SENTENCE_ENDS = frozenset(".!?")

_APOSTROPHE = "['’ʼ´`‘]"
_LETTERS = r"\p{L}[\p{L}\p{M}]*+(?:\p{Cf}++[\p{L}\p{M}]++)*+"
_ALNUM = r"[\p{L}\p{M}\p{N}_]"
_PROTECTED = "|".join(
    (
        r"(?:[a-zA-Z]{2,10}://|www\.)[^\s<>]*[^\s<>.,;:!?)\]\"'»”“’]",
        r"[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)+",
        r"[\w-]{1,64}+(?:\.[\w-]{1,64}){0,4}\.(?:com|org|net|edu|gov|info|io|eu|uk|de|ch|cz|gr|ee|lv|ru|ua"
        r"|pdf|docx?|txt|jpe?g|png|html?|py|csv|xlsx?|pptx?|zip)\b(?:/[^\s<>]*[\w/])?",
        r"</?[a-zA-Z][\w-]{0,30}+(?:\s[^<>]{0,200}=[^<>]{0,200}+)?\s?/?>|&#?\w{1,10};",
        r"(?<!\w)`[^`\n]{1,200}+`|\*[A-Z_]{2,40}+\*",
        r"(?<!\w)[@#]\w++|(?<!\S),,(?=\p{L})",
        r"(?<!\S)(?:[A-Za-z]:\\|~?/)[\w.-]++[/\\][\w./\\-]*\w",
        r"(?<!\S)[:;]-?[()DP]++(?!\w)",
        rf"(?:\p{{L}}\p{{M}}*+)*+[\d_]{_ALNUM}*+(?:(?:-|(?<=\d)[.,:/](?=\d)|{_APOSTROPHE}){_ALNUM}++)*+",
    )
)
_PUNCTUATION = r"\.{2,}|-{2,}|[.,;:!?()\[\]\"'«»„“”‘’‚–—…¿¡·;·-](?!\p{M})"
_WORD = rf"{_LETTERS}(?:(?:[-‐‑]|{_APOSTROPHE}){_LETTERS})*+"
# A last apostrophe belongs to the word ("po'") unless it closes a quotation.
_ELIDING_WORD = rf"{_LETTERS}(?:[-‐‑]{_LETTERS})*+(?:{_APOSTROPHE}(?:(?=\p{{L}})|(?<!(?:^|\s)['‘]\p{{L}}.{{0,80}})))?"
_PATTERNS = {
    elides: regex.compile(rf"(?:{_PROTECTED})|(?P<open>{word}|{_PUNCTUATION})|(?![\s\p{{Cf}}])\X")
    for elides, word in ((False, _WORD), (True, _ELIDING_WORD))
}
_JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー々]{1,200}")
# In Sinhala a joiner is part of the spelling.
_INVISIBLE = regex.compile(r"(?!(?<=\p{Sinhala})\u200d)\p{Cf}|(?<=\p{Cyrillic})[\u0300\u0301]")
_INNER_APOSTROPHE = regex.compile(rf"(?<=[\p{{L}}\p{{M}}]){_APOSTROPHE}")
_ELIDED = regex.compile(r"[b-df-hj-np-tv-z]['’]$", regex.IGNORECASE)
_PLAIN_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200d'-]*")
_PLAIN_PUNCTUATION = regex.compile(_PUNCTUATION)


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    view: str
    """The token without ligatures, soft hyphens, stress marks or typographic apostrophes."""
    protected: bool
    """An address, number, emoji, symbol or piece of markup."""


def tokenize(text: str, language: Language, start: int = 0, end: int | None = None) -> list[Token]:
    tokens = []
    for low, high in _japanese_words(text, start, end) if language.code == "ja" else [(start, end)]:
        for match in _PATTERNS[language.elides].finditer(text, low, high):
            protected = match["open"] is None
            tokens.append(Token(*match.span(), match[0] if protected else _normalise(match[0]), protected))
    return tokens


def _japanese_words(text: str, start: int, end: int | None) -> Iterator[tuple[int, int | None]]:
    """Each Japanese word, and the stretches between them."""
    for run in _JAPANESE.finditer(text, start, end):
        yield start, run.start()
        start = run.start()
        for part in japanese.morphemes(run[0]):
            yield start, (start := start + len(part.text))
    yield start, end


def words_of(text: str, language: Language) -> list[str]:
    return [token.view for token in tokenize(text, language)]


def is_word(view: str) -> bool:
    return view.isalpha() or _PLAIN_WORD.fullmatch(view) is not None


def is_punctuation(view: str) -> bool:
    return _PLAIN_PUNCTUATION.fullmatch(view) is not None


def joins_next(view: str, language: Language) -> bool:
    """Whether no space follows: after an opening mark, and after "l'" but not "po'"."""
    return view in OPENERS or (language.elides and _ELIDED.search(view) is not None)


def starts_sentence(words: Sequence[str], index: int) -> bool:
    """Whether only opening marks stand between this word and the start or a sentence's end."""
    while index and (words[index - 1] in OPENERS or words[index - 1] in {'"', "“"}):
        index -= 1
    return index == 0 or words[index - 1] in SENTENCE_ENDS


def capitalised(word: str) -> str:
    return word[:1].title() + word[1:]


def uncapitalised(word: str) -> str:
    return word[:1].lower() + word[1:]


def cased_like(word: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return capitalised(word) if model[:1].isupper() else word


@lru_cache(maxsize=1 << 16)
def _normalise(token: str) -> str:
    if token.isascii() and token.isalpha():
        return token
    plain = _INNER_APOSTROPHE.sub("'", _INVISIBLE.sub("", token))
    return "".join(unicodedata.normalize("NFKC", plain).replace("‐", "-").split())

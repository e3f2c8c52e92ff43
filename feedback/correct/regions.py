"""Regional spellings: all are right, unless the writer has picked a region."""

from collections.abc import Sequence
from functools import cache

from feedback.languages import Language
from feedback.lexicon.lookup import Lexicon
from feedback.text.tokens import cased_like

_BRITISH_REGIONS = ("GB", "UK", "IE", "AU", "NZ", "ZA", "IN")
_SWISS_REGIONS = ("CH", "LI")
_BRITISH_ONLY = (("is", "iz"), ("ys", "yz"), ("tre", "ter"), ("ence", "ense"), ("ll", "l"), ("ae", "e"))


class RegionalSpelling:
    """For one sentence. As it stands, it suits a language that is spelt alike everywhere."""

    def __init__(self, language: Language, lexicon: Lexicon, words: Sequence[str]) -> None:
        self._region = language.region
        self._lexicon = lexicon
        self._written = {word.lower() for word in words}

    def for_model(self, words: Sequence[str]) -> tuple[str, ...]:
        """The words in the spelling that the model was taught, so that it sees no error where there is none."""
        return tuple(map(self._taught, words))

    def for_writer(self, words: Sequence[str]) -> tuple[str, ...]:
        """Corrected words in the picked region's spelling or, without one, as the writer spelt them."""
        return tuple(map(self._shown, words))

    def _taught(self, word: str) -> str:
        return word

    def _shown(self, word: str) -> str:
        return word


class _German(RegionalSpelling):
    def _taught(self, word: str) -> str:
        if "ss" not in word or not word[1:].islower():
            return word
        lexicon, lower = self._lexicon, word.lower()
        sharp = next((twin for twin in lexicon.twins(word, 5) if twin != lower == twin.replace("ß", "ss")), None)
        if sharp is None:
            return word
        # "Masse" and "Maße" are two words, and "daß" is only an old spelling.
        uses, own_uses = (lexicon.tables.vocabulary.get(form, [0])[0] for form in (sharp, lower))
        same_word = lexicon.lemma(cased_like(sharp, word)).casefold() == lexicon.lemma(word).casefold()
        is_name = lexicon.entry(word).usually_capital and not lexicon.entry(sharp).in_corpus
        commoner = uses > (2 * own_uses if same_word else 10 * (own_uses + 1))
        usual = commoner or not (lexicon.entry(word).known or is_name)
        return cased_like(sharp, word) if usual else word

    def _shown(self, word: str) -> str:
        doubled = word.replace("ß", "ss")
        may_be_swiss = self._region is None and not any("ß" in written for written in self._written)
        if self._region in _SWISS_REGIONS or (may_be_swiss and doubled.lower() in self._written):
            return doubled
        return word


class _English(RegionalSpelling):
    def _taught(self, word: str) -> str:
        british = _exclusive(word, _british_spellings())
        return british if british and british not in self._written else word

    def _shown(self, word: str) -> str:
        lower = word.lower()
        variant = _american_spellings().get(lower) or _british_spellings().get(lower)
        if variant in self._written and lower not in self._written:
            word = cased_like(variant, word)
        # A word with a capital may be a name.
        if word.islower() and self._region in ("US", *_BRITISH_REGIONS):
            return _exclusive(word, _american_spellings() if self._region == "US" else _british_spellings()) or word
        return word


def regional_spelling(language: Language, lexicon: Lexicon, words: Sequence[str]) -> RegionalSpelling:
    return {"de": _German, "en": _English}.get(language.code, RegionalSpelling)(language, lexicon, words)


@cache
def _american_spellings() -> dict[str, str]:
    from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

    return dict(BRITISH_ENGLISH_SPELLINGS)


@cache
def _british_spellings() -> dict[str, str]:
    return {american: british for british, american in _american_spellings().items()}


def _exclusive(word: str, spellings: dict[str, str]) -> str | None:
    """The other region's spelling, unless that region has this word too, as Britain has "check" and "realize"."""
    other = spellings.get(word)
    if other is None:
        return None
    shorter, longer = sorted((word, other), key=len)
    only_british = any(part in word and word.replace(part, american) == other for part, american in _BRITISH_ONLY)
    return other if only_british or longer.replace("our", "or") == shorter else None

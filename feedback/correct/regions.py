"""Regional spellings: all are right, unless the writer has picked a region."""

from collections.abc import Sequence
from functools import cache

from feedback.languages import Language
from feedback.text.tokens import cased_like

_AMERICAN = ("US",)
_BRITISH = ("GB", "UK", "IE", "AU", "NZ", "ZA", "IN")
_WITHOUT_SHARP_S = ("CH", "LI")


@cache
def _american_spellings() -> dict[str, str]:
    from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

    return dict(BRITISH_ENGLISH_SPELLINGS)


@cache
def _british_spellings() -> dict[str, str]:
    return {american: british for british, american in _american_spellings().items()}


class RegionalSpelling:
    def __init__(self, language: Language, words: Sequence[str]) -> None:
        self._code, self._region = language.code, language.region
        self._words = {word.lower() for word in words}

    def adapt(self, text: str) -> str:
        """A suggestion in the region's spelling or, without a region, in the one that this sentence shows."""
        if self._code == "de" and "ß" in text:
            doubled = text.replace("ß", "ss")
            may_be_swiss = self._region is None and not any("ß" in word for word in self._words)
            if self._region in _WITHOUT_SHARP_S or (may_be_swiss and doubled.lower() in self._words):
                return doubled
        if self._code == "en":
            lower = text.lower()
            variant = _american_spellings().get(lower) or _british_spellings().get(lower)
            if variant and (variant in self._words or self._native(lower)) and not self._native(variant):
                return cased_like(variant, text)
        return text

    def localise(self, words: Sequence[str]) -> tuple[str, ...]:
        """The words in the chosen region's spelling. English words with a capital may be names, and stay."""
        return tuple(
            word if self._code == "en" and not word.islower() else self._native(word) or word for word in words
        )

    def _native(self, word: str) -> str | None:
        """The chosen region's spelling of a word from another region."""
        if self._code == "de" and self._region in _WITHOUT_SHARP_S and "ß" in word:
            return word.replace("ß", "ss")
        if self._code != "en" or self._region not in _AMERICAN + _BRITISH:
            return None
        lower = word.lower()
        native = (_american_spellings() if self._region in _AMERICAN else _british_spellings()).get(lower)
        return cased_like(native, word) if native and _is_exclusive(lower, native) else None


def _is_exclusive(word: str, other: str) -> bool:
    """Only two patterns never give a word that the other region has too, as "check", "meter" and "realize" are."""
    shorter, longer = sorted((word, other), key=len)
    if longer.replace("our", "or") == shorter:
        return True
    return any(british in word and word.replace(british, american) == other for british, american in _BRITISH_ONLY)


_BRITISH_ONLY = (("is", "iz"), ("ys", "yz"), ("tre", "ter"), ("ence", "ense"), ("ll", "l"), ("ae", "e"))

"""Tells which language a text is in."""

from functools import cache
from typing import Any

from feedback.errors import GreenpenError
from feedback.languages import ALL_LANGUAGES, LANGUAGES, VOCABULARY_LANGUAGES, Language

SAMPLE = 4000
_CLEAR_LEAD = 25
"""How far, in log-likelihood, another language must lead before short or faulty text is taken to be in it."""
_ENGLISH_HEAD_START = 3
"""A word or two decide nothing, and most learners write English."""
_HANDICAP = 10
"""For the languages without correction, which a learner's faulty Spanish or Italian can resemble."""


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def likeliest_languages(text: str) -> dict[str, float]:
    """Log-likelihoods by language code, likeliest first."""
    return {"fil" if code == "tl" else code: score for code, score in _identifier().rank(text[:SAMPLE].lower())}


def other_language(text: str, language: Language) -> str | None:
    """The code of the language that the text is clearly in, unless that is `language`."""
    scores = likeliest_languages(text)
    best = next(iter(scores))
    return best if scores[best] - scores[language.code] > _CLEAR_LEAD else None


def identify(text: str) -> Language:
    """The likeliest of Greenpen's languages."""
    if not any(map(str.isalpha, text)):
        return LANGUAGES["en"]
    scores = likeliest_languages(text)
    scores["en"] += _ENGLISH_HEAD_START
    scores |= {code: scores[code] - _HANDICAP for code in VOCABULARY_LANGUAGES}
    return ALL_LANGUAGES[max(ALL_LANGUAGES, key=scores.__getitem__)]


def require_supported(text: str) -> None:
    if any(map(str.isalpha, text)) and (other := other_language(text, identify(text))):
        raise GreenpenError(
            f"This text seems to be in a language that Greenpen cannot correct ({other}): "
            f"if it is one of {', '.join(ALL_LANGUAGES)}, choose that language."
        )

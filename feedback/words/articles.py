"""Repairs the article before a substitute: "an enormous" becomes "a big"."""

from collections.abc import Callable, Sequence

import regex

from feedback.lexicon.spelling import without_accents
from feedback.text.tokens import cased_like
from feedback.words.spots import Spot

_FAMILIES = {
    "ca": "el la l', els les, un una, uns unes",
    "de": "der die das den dem des, ein eine einen einem einer eines, zum zur",
    "el": "ο η το, τον την τη το, του της, οι τα, τους τις τα, ένας μια ένα έναν, στον στην στη στο",
    "en": "a an",
    "es": "el la, los las, un una, unos unas, este esta, estos estas",
    "fr": "le la l', un une, ce cet cette",
    "it": "il lo la l', i gli le, un uno una un', del dello della dell', al allo alla all', nel nello nella nell'",
    "pt": "o a, os as, um uma, do da, dos das, no na, nos nas, ao à, pelo pela, este esta, esse essa",
    "sv": "en ett, den det",
}
_VOWEL = regex.compile("[aeiouh]")
_ENGLISH_VOWEL_SOUND = regex.compile(
    r"(?!one\b|once|eu|u[bklnrst][aeiou](?<!un[aeu]))[aeiou]|uni[mn]|hour|hon[eo]|heir"
)
CLEAR_LEAD = 2.0
"""In nats. German "die" and "der" can both be right, and then the writer's stays."""


def repaired_article(spot: Spot, code: str, fit: Callable[[Spot, Sequence[str]], list[float]]) -> str | None:
    """The word that must now stand before the target, if it is another one. `fit` asks the masked LM."""
    article = spot.words[spot.start - 1] if spot.start else ""
    families = (family.split() for family in _FAMILIES.get(code, "").split(","))
    family = [word for own in families if article.lower() in own for word in own]
    if not family:
        return None
    following = without_accents(spot.target[0].lower())
    elided = next((word for word in family if word.endswith("'")), None)
    if code == "en":
        best = "an" if _ENGLISH_VOWEL_SOUND.match(following) else "a"
    elif elided and elided != "un'" and _VOWEL.match(following):
        best = elided
    else:
        full = [word for word in family if word != elided]
        scores = fit(Spot(spot.words, spot.start - 1, spot.start), [cased_like(word, article) for word in full])
        best = max(
            zip(scores, full, strict=True), key=lambda pair: pair[0] + CLEAR_LEAD * (pair[1] == article.lower())
        )[1]
        best = "un'" if best == "una" and elided and _VOWEL.match(following) else best
    return None if best == article.lower() else cased_like(best, article)

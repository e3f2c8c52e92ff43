"""Tells opposites from synonyms. Both fit the same sentences, but only opposites follow "neither X nor"."""

from collections.abc import Sequence

from feedback.languages import Language
from feedback.text.tokens import words_of
from feedback.words.masked import MaskedModel
from feedback.words.spots import Spot

_FRAMES = {
    "ca": "ni {} ni _ | {} o _",
    "cs": "ani {}, ani _ | {} nebo _",
    "de": "weder {} noch _ | {} oder _",
    "el": "ούτε {} ούτε _ | {} ή _",
    "en": "neither {} nor _ | either {} or _",
    "es": "ni {} ni _ | {} o _",
    "et": "ei {} ega _ | kas {} või _",
    "fil": "hindi {} kundi _ | {} o _",
    "fr": "ni {} ni _ | {} ou _",
    "is": "hvorki {} né _ | {} eða _",
    "it": "né {} né _ | {} o _",
    "ja": "{}の反対は _ です | {}か _ か",
    "lv": "ne {}, ne _ | {} vai _",
    "pt": "nem {} nem _ | {} ou _",
    "ru": "ни {}, ни _ | {} или _",
    "si": "{} හෝ _ | {} සහ _",
    "sl": "ne {} ne _ | {} ali _",
    "sv": "varken {} eller _ | {} eller _",
    "uk": "ні {}, ні _ | {} чи _",
}


def contrasts(masked: MaskedModel, target: Sequence[str], texts: Sequence[str], language: Language) -> list[float]:
    """For each text, the highest log-probability with which it is set against the target."""
    scores = []
    for frame in _FRAMES[language.code].split(" | "):
        before, after = (words_of(part.format(language.joined(target)), language) for part in f"{frame} .".split("_"))
        scores.append(masked.choose(Spot((*before, "_", *after), len(before), len(before) + 1), texts))
    return list(map(max, *scores))

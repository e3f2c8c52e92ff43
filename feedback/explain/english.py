"""Where English types follow ERRANT's Penn Treebank classes, and not Universal Dependencies'."""

from collections.abc import Sequence

import regex
from rapidfuzz.distance import Prefix

from feedback.explain.tagging import TaggedWord

Words = Sequence[TaggedWord]
Named = tuple[str, str] | None
"""A category and a topic."""

_PENN_CLASSES = {
    word: category
    for category, words in {
        "DET": "my your his its our their this these those which whose",
        "ADV": "not n't when where how why",
    }.items()
    for word in words.split()
}
_CLITIC = regex.compile(r"(?:n't|'(?:s|d|ll|m|re|ve)|')$")
_NEVER_POSSESSORS = ("PRON", "AUX", "VERB", "ADV", "DET")
_REAL_FORM_ZIPF = 3.3
"""The dictionary lists "childs" too, so frequency has to tell."""
_OPEN = {"ADJ", "ADV", "NOUN", "VERB"}


def category(word: TaggedWord) -> str | None:
    return _PENN_CLASSES.get(word.lower) or {"SCONJ": "PREP"}.get(word.word_class)


def clitic(old: Words, new: Words) -> Named:
    """Possessives and contractions."""
    clitics = [word for word in (*old, *new) if _CLITIC.search(word.lower)]
    old_letters, new_letters = ("".join(word.lower for word in side).replace("'", "") for side in (old, new))
    if not clitics or len(old) + len(new) > 3:
        return None
    if all(word.lower.endswith(("'s", "'")) and word.word_class not in _NEVER_POSSESSORS for word in clitics):
        return ("NOUN:POSS", "apostrophe") if old_letters.rstrip("s") == new_letters.rstrip("s") else None
    if old_letters == new_letters:
        return "CONTR", "apostrophe"
    spelt_out = len(clitics) == 1 and (len(old) != len(new) or clitics[0].lower[0] == "'" or "n't" in clitics[0].lemma)
    same_start = clitics[0].lower[0] == "'" or clitics[0].lower == "n't" or old_letters[:1] == new_letters[:1]
    return ("CONTR", "") if spelt_out and same_start else None


def is_regularised(old: TaggedWord, new: TaggedWord, zipf: float) -> bool:
    """As in "childs" and "goed"."""
    endings = {"NOUN": ("s", "es"), "VERB": ("ed", "d")}.get(new.word_class, ())
    return (
        zipf < _REAL_FORM_ZIPF and new.lower != new.lemma and any(old.lower == new.lemma + ending for ending in endings)
    )


def form(old: TaggedWord, new: TaggedWord, old_category: str, category: str) -> Named:
    if {old.lower, new.lower} == {"was", "were"}:
        return "VERB:SVA", "agreement"
    if not {old_category, category} <= _OPEN:
        return None
    if old.lemma != new.lemma or {old.lower, new.lower} & {"would", "could", "should", "might"}:
        shorter = min(len(old.lower), len(new.lower))
        derived = Prefix.similarity(old.lower, new.lower) >= max(4, shorter - 2)
        return ("MORPH", "word_form") if derived else None
    if category == "VERB":
        return _verb_form(old, new)
    if category == old_category == "NOUN" and old.lower.endswith("ing") == new.lower.endswith("ing"):
        return "NOUN:NUM", "number"
    return "ADJ:FORM" if category == old_category == "ADJ" else "MORPH", "word_form"


def _verb_form(old: TaggedWord, new: TaggedWord) -> Named:
    if new.tags.get("VerbForm") != "Fin" or old.lower.endswith("ing") or old.lower in ("been", "be"):
        return "VERB:FORM", "verb_form"
    present = old.lower in (old.lemma, "am", "are", "is", "has") or (old.lower.endswith("s") and old.lower != "was")
    if present and new.tags.get("Tense") != "Past":
        return "VERB:SVA", "agreement"
    return ("VERB:TENSE", "tense") if present == (new.tags.get("Tense") == "Past") else ("VERB:FORM", "verb_form")


def phrase(old: Words, new: Words, after: Words, categories: set[str]) -> Named:
    words = [*old, *new]
    same_head = bool(old and new) and old[-1].lemma == new[-1].lemma
    if [word.lower for word in words] == ["to"] and categories == {"PART"}:
        return "VERB:FORM", "verb_form"
    if categories == {"DET"} and all(word.lower in ("a", "an", "the") for word in words):
        return "DET", "article"
    helps = "VERB" in [word.word_class for word in after[:3]]
    if all(word.word_class == "AUX" for word in words) and helps:
        return "VERB:TENSE", "verb_form"
    if categories == {"VERB"} and same_head:
        return "VERB:TENSE", "verb_form"
    if categories == {"PART", "VERB"}:
        return ("VERB:FORM", "verb_form") if same_head else ("VERB", "")
    if categories == {"PART", "PREP"} and len(words) == 2:
        return "PART", "preposition"
    if same_head and len(words) <= 4 and {old[0].lower, new[0].lower} & {"more", "most"}:
        return "ADJ:FORM", "word_form"
    return None

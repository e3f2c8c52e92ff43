"""Puts an edit's reason into plain words."""

from feedback.explain.catalogue import N_, Translate
from feedback.explain.reasons import Reason

_RULES = {
    "case_after": N_("After “{word}”, use the {value} here: “{new}”."),
    "case": N_("The sentence needs the {value} here: “{new}”."),
    "matches_noun": N_("“{word}” is {value}, so write “{new}”."),
    "gender_and_case": N_("“{word}” is {gender} and stands in the {value} here, so write “{new}”."),
    "number": N_("The noun must be {value} here: “{new}”."),
    "tense": N_("Use the {value} here: “{new}”."),
    "agrees_with": N_("The verb must match its subject, “{word}”: “{new}”."),
    "agrees": N_("The verb must match its subject: “{new}”."),
    "verb_after": N_("After “{word}”, the verb has this form here: “{new}”."),
    "vowel_sound": N_("Before a vowel sound, write “{new}”."),
    "consonant_sound": N_("Before a consonant sound, write “{new}”."),
    "needs_article": N_("“{word}” needs an article here: “{new}”."),
    "comma_before": N_("Put a comma before “{word}”: a new part of the sentence starts there."),
    "sentence_capital": N_("A sentence starts with a capital letter: “{new}”."),
    "noun_capital": N_("Nouns start with a capital letter: “{new}”."),
    "name_capital": N_("Names like this start with a capital letter: “{new}”."),
    "verb_last": N_("After “{word}”, the verb goes to the end: “{new}”."),
    "verb_second": N_("In a main clause the verb comes second, here before its subject: “{new}”."),
}
_VALUES = {
    "Nom": N_("nominative"),
    "Acc": N_("accusative"),
    "Dat": N_("dative"),
    "Gen": N_("genitive"),
    "Ins": N_("instrumental"),
    "Loc": N_("locative"),
    "Voc": N_("vocative"),
    "Par": N_("partitive"),
    "Ill": N_("illative"),
    "Ine": N_("inessive"),
    "Ela": N_("elative"),
    "All": N_("allative"),
    "Ade": N_("adessive"),
    "Masc": N_("masculine"),
    "Fem": N_("feminine"),
    "Neut": N_("neuter"),
    "Com": N_("of common gender"),
    "Sing": N_("singular"),
    "Plur": N_("plural"),
    "Past": N_("past tense"),
    "Pres": N_("present tense"),
}
_OTHER_FORM = N_("The sentence needs another form of this word: “{new}”.")
_REPLACED = {
    "spelling": N_("The word is spelt “{new}” here."),
    "diacritics": N_("Mind the marks on the letters: “{new}”, not “{old}”."),
    "apostrophe": N_("Mind the apostrophe: “{new}”, not “{old}”."),
    "word_order": N_("The words go in this order: “{new}”."),
    "verb_form": N_("The verb needs another form here: “{new}”."),
    "preposition": N_("The right preposition here is “{new}”, not “{old}”."),
    "style": N_("“{new}” sounds more natural here."),
} | dict.fromkeys(("case", "gender", "number", "tense", "agreement", "word_form"), _OTHER_FORM)
_ADDED = {
    "comma": N_("A comma is missing here."),
    "article": N_("The article “{new}” is missing here."),
    "preposition": N_("The preposition “{new}” is missing here."),
    "style": N_("The sentence reads better with “{new}”."),
}
_REMOVED = {
    "comma": N_("No comma is needed here."),
    "article": N_("No article is needed here: leave out “{old}”."),
    "style": N_("The sentence reads better without “{old}”."),
}


def explain(topic: str, reason: Reason, original: str, replacement: str, translate: Translate) -> str:
    old, new = " ".join(original.split()), " ".join(replacement.split())
    # Estonian's comitative shares its code with the common gender.
    nameable = not reason.value or (reason.value in _VALUES and (topic, reason.value) != ("case", "Com"))
    template = _RULES[reason.rule] if reason.rule and nameable else _without_reason(topic, old, new)
    value, gender = (translate(_VALUES.get(name, "")) for name in (reason.value, reason.gender))
    return translate(template).format(old=old, new=new, word=reason.word, value=value, gender=gender)


def _without_reason(topic: str, old: str, new: str) -> str:
    if not old:
        return _ADDED.get(topic, N_("“{new}” is missing here."))
    if not new:
        return _REMOVED.get(topic, N_("“{old}” is not needed here."))
    if topic == "capitals" and old[0] != new[0]:
        return N_("“{new}” needs a capital letter here.") if new[0].isupper() else N_("“{new}” has no capital here.")
    if topic == "compounds" and "-" in new:
        return N_("Write “{new}” with a hyphen.")
    if topic == "compounds":
        return N_("Write “{new}” as separate words.") if " " in new else N_("Write “{new}” as one word.")
    # A word that only changes its capital may have come along with an added or dropped one.
    several = topic in ("preposition", "spelling") and " " in old + new
    return _REPLACED.get("" if several else topic, N_("Write “{new}” here, not “{old}”."))

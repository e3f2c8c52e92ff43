"""Plain English names and explanations for error types."""

_WORD_CLASSES = {
    "ADJ": "adjective",
    "ADV": "adverb",
    "CONJ": "linking word",
    "DET": "article or determiner",
    "NOUN": "noun",
    "PREP": "preposition",
    "PRON": "pronoun",
    "VERB": "verb",
}
DOUBT = "Something may be wrong or missing here, but Greenpen is not sure how to mend it."
_NAMES = {"PUNCT": "Punctuation", "ORTH": "Capitals and spaces", "SPELL": "Spelling", "WO": "Word order"}


def type_name(error_type: str, kind: str = "error") -> str:
    if kind == "style":
        return "Style"
    operation, category, *form = error_type.split(":")
    word = _WORD_CLASSES.get(category, "word")
    if category in _NAMES:
        return _NAMES[category]
    if form or category == "MORPH":
        return f"Form of the {word}"
    return {"M": f"Missing {word}", "U": f"Extra {word}", "R": f"Choice of {word}"}[operation]


def explain(error_type: str, original: str, replacement: str, kind: str) -> str:
    operation, category, *form = error_type.split(":")
    old, new = " ".join(original.split()), " ".join(replacement.split())
    if kind == "style":
        if not new:
            return f"The sentence reads better without “{old}”."
        return f"“{new}” sounds more natural here." if old else f"The sentence reads better with “{new}”."
    if not old:
        return f"“{new}” is missing here."
    if not new:
        return f"“{old}” is not needed here."
    if category == "SPELL":
        return f"The word is spelt “{new}” here."
    if category == "WO":
        return f"The words go in this order: “{new}”."
    if category == "ORTH":
        return _explain_writing(old, new)
    if form or category == "MORPH":
        return f"The sentence needs another form of this {_WORD_CLASSES.get(category, 'word')}: “{new}”."
    return f"Write “{new}” here, not “{old}”." if operation == "R" else f"Write “{new}” here."


def _explain_writing(old: str, new: str) -> str:
    if old.lower() == new.lower():
        return f"“{new}” needs a capital letter here." if new[0].isupper() else f"“{new}” has no capital letter here."
    if "-" in new:
        return f"Write “{new}” with a hyphen."
    return f"Write “{new}” as separate words." if " " in new else f"Write “{new}” as one word."

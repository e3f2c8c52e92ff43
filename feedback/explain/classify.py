"""Gives an edit its type in ERRANT's scheme: an operation (M, R or U) and a category."""

from collections.abc import Callable

from rapidfuzz.distance import OSA

from feedback.edits import Annotated, Span
from feedback.lexicon.spelling import without_accents
from feedback.text.tokens import is_punctuation

_CATEGORIES = {"ADP": "PREP", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ", "PROPN": "NOUN"} | {
    name: name for name in ("ADJ", "ADV", "DET", "NOUN", "PART", "PRON", "VERB")
}


def classify(source: Annotated, target: Annotated, span: Span, is_known: Callable[[str], bool]) -> str:
    old, new = source.words[span.start : span.end], target.words[span.new_start : span.new_end]
    operation = "M" if not old else "U" if not new else "R"
    lower_old, lower_new = [word.lower() for word in old], [word.lower() for word in new]
    if old and new and "".join(lower_old).replace("-", "") == "".join(lower_new).replace("-", ""):
        return "R:ORTH"
    if len(old) > 1 and sorted(lower_old) == sorted(lower_new):
        return "R:WO"
    # A word that only changes its case comes along with the edit before it.
    if old and new and lower_old[-1] == lower_new[-1]:
        return classify(source, target, span._replace(end=span.end - 1, new_end=span.new_end - 1), is_known)
    if all(map(is_punctuation, [*old, *new])):
        return f"{operation}:PUNCT"
    if len(old) > 2 and len(set(lower_old) & set(lower_new)) > 1 and lower_old[0] != lower_new[0]:
        return "R:WO"
    old_classes = (source.classes or ())[span.start : span.end]
    new_classes = (target.classes or ())[span.new_start : span.new_end]
    if len(old) == len(new) == 1:
        category = _CATEGORIES.get(new_classes[0], "") if new_classes else ""
        close = OSA.normalized_similarity(lower_old[0], lower_new[0]) >= 0.5
        if (close and not is_known(old[0])) or without_accents(lower_old[0]) == without_accents(lower_new[0]):
            return "R:SPELL"
        if source.lemmas[span.start] == target.lemmas[span.new_start]:
            return f"R:{category}:FORM" if category else "R:MORPH"
    categories = {_CATEGORIES.get(name, "OTHER") for name in (*old_classes, *new_classes)}
    return f"{operation}:{categories.pop() if len(categories) == 1 else 'OTHER'}"

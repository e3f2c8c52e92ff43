"""Gives an edit its type in ERRANT's scheme, an operation and a category, and a finer topic for learners."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA, Levenshtein, Prefix

from feedback.edits import Span
from feedback.explain import english
from feedback.explain.forms import Forms
from feedback.explain.tagging import TaggedWord
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.spelling import ending_change, without_accents
from feedback.text.tokens import is_punctuation

Words = Sequence[TaggedWord]

_CATEGORIES = {"ADP": "PREP", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ", "PROPN": "NOUN"} | {
    name: name for name in ("ADJ", "ADV", "DET", "NOUN", "PART", "PRON", "VERB")
}
_OPEN = {"ADJ", "ADV", "NOUN", "VERB"}
_TOPICS = {"PREP": "preposition", "PRON": "pronoun", "CONJ": "conjunction"}
_BY_OPERATION = {"M": "missing_word", "U": "extra_word", "R": "word_choice"}
_FEATURE_TOPICS = {"Case": "case", "Gender": "gender", "Number": "number", "Definite": "article", "Degree": "word_form"}


class Label(NamedTuple):
    type: str
    topic: str


def without_recasing(source: Words, target: Words, span: Span) -> Span:
    """A last word that only changes its case comes along with the edit before it."""
    old, new = source[span.start : span.end], target[span.new_start : span.new_end]
    if old and new and len(old) + len(new) > 2 and old[-1].lower == new[-1].lower:
        return span._replace(end=span.end - 1, new_end=span.new_end - 1)
    return span


@dataclass(frozen=True)
class Classifier:
    lexicon: Lexicon
    forms: Forms

    def classify(self, source: Words, target: Words, span: Span) -> Label:
        old, new = source[span.start : span.end], target[span.new_start : span.new_end]
        if written := _writing(old, new):
            return written
        if (shorter := without_recasing(source, target, span)) != span:
            return self.classify(source, target, shorter)
        operation = "M" if not old else "U" if not new else "R"
        if all(is_punctuation(word.text) for word in (*old, *new)):
            only_commas = all(word.text == "," for word in (*old, *new))
            return Label(f"{operation}:PUNCT", "comma" if only_commas else "punctuation")
        named = english.clitic(old, new) if self._is_english else None
        if not named and len(old) == len(new) == 1:
            named = self._one_word(old[0], new[0])
        category, topic = named or self._by_class(old, new, target[span.new_end :])
        return Label(f"{operation}:{category}", topic or _BY_OPERATION[operation])

    @property
    def _is_english(self) -> bool:
        return self.lexicon.language.code == "en"

    def _category(self, word: TaggedWord) -> str:
        own = english.category(word) if self._is_english else None
        return "PUNCT" if is_punctuation(word.text) else own or _CATEGORIES.get(word.word_class, "OTHER")

    def _one_word(self, old: TaggedWord, new: TaggedWord) -> tuple[str, str] | None:
        category, entry = self._category(new), self.lexicon.entry(old.text)
        if "PUNCT" in (category, self._category(old)):
            return None
        if without_accents(old.lower) == without_accents(new.lower):
            return "SPELL", "diacritics"
        if self._is_english and english.is_regularised(old, new, entry.zipf):
            return f"{category}:INFL", "word_form"
        other_ending = ending_change(old.lower, new.lower) is not None
        # Dictionaries list some common misspellings too.
        listed_slip = (
            entry.zipf < min(3, self.lexicon.entry(new.text).zipf - 2) and OSA.distance(old.lower, new.lower) == 1
        )
        if (listed_slip and not other_ending) or not (
            entry.known or (self.lexicon.is_well_formed(old.text) and other_ending)
        ):
            close = Levenshtein.normalized_similarity(old.lower, new.lower) >= 0.5
            return ("SPELL", "spelling") if close else (category, "")
        if self._is_english:
            return english.form(old, new, self._category(old), category)
        # The tagger takes "mann" for the "man" that should stand there, but the lexicon knows a noun.
        same_class = (
            self._category(old) == category and entry.usually_capital == self.lexicon.entry(new.text).usually_capital
        )
        alike = old.lemma == new.lemma or (same_class and _differ_in_ending(old, new))
        if alike and category in ("ADJ", "DET", "NOUN", "PRON", "VERB"):
            return self._inflection(old, new, category)
        if category in _OPEN and self._category(old) != category and Prefix.similarity(old.lower, new.lower) > 3:
            return "MORPH", "word_form"
        return None

    def _inflection(self, old: TaggedWord, new: TaggedWord, category: str) -> tuple[str, str]:
        # An adjective has several endings for the same features. For an article that is a treebank's slip.
        readings = self.forms.differences(old.lower, new, must_differ=category in ("DET", "PRON"))
        differing = readings[0] if readings else frozenset()
        if category == "VERB":
            if not differing or differing & {"VerbForm", "Mood"} or new.tags.get("VerbForm", "Fin") != "Fin":
                return "VERB:FORM", "verb_form"
            return ("VERB:TENSE", "tense") if "Tense" in differing else ("VERB:SVA", "agreement")
        # A form that could be off in either of two features gets neither name.
        name = min(differing) if len(differing) == 1 and (len(set(readings)) == 1 or category != "NOUN") else ""
        if not name and readings and all("Case" in names for names in readings):
            name = "Case"
        topic = _FEATURE_TOPICS.get(name, "word_form")
        return "NOUN:NUM" if (category, name) == ("NOUN", "Number") else f"{category}:FORM", topic

    def _by_class(self, old: Words, new: Words, after: Words) -> tuple[str, str]:
        words = [*old, *new]
        categories = set(map(self._category, words))
        if len(old) > 2 and len(new) > 2 and _has_moved(old, new):
            return "WO", "word_order"
        if self._is_english and (named := english.phrase(old, new, after, categories)):
            return named
        same_verb = bool(old and new) and bool({word.lemma for word in old} & {word.lemma for word in new})
        if categories == {"VERB"} and same_verb:
            return "VERB:TENSE", "verb_form"
        if categories == {"DET", "PRON"} and len(old) == len(new) == 1:
            categories = {self._category(new[0])}
        category = categories.pop() if len(categories) == 1 else "OTHER"
        if category == "DET" and all("Definite" in word.tags for word in words):
            return category, "article"
        return category, _TOPICS.get(category, "")


def _writing(old: Words, new: Words) -> Label | None:
    """The same letters, or the same words."""
    old_words, new_words = [word.lower for word in old], [word.lower for word in new]
    if old_words == new_words:
        return Label("R:ORTH", "capitals")
    if old and new and "".join(old_words).replace("-", "") == "".join(new_words).replace("-", ""):
        return Label("R:ORTH", "compounds")
    if sorted(old_words) == sorted(new_words):
        return Label("R:WO", "word_order")
    return None


def _differ_in_ending(old: TaggedWord, new: TaggedWord) -> bool:
    """The dictionary gives articles and pronouns many lemmas, and compounds none."""
    if new.word_class in ("DET", "PRON") and old.tags.get("Definite", "") == new.tags.get("Definite", "_"):
        return True
    stem = Prefix.similarity(old.lower, new.lower)
    return stem >= max(len(old.lower) - 2, len(new.lower) - 2, 3)


def _has_moved(old: Words, new: Words) -> bool:
    """Whether the words that both sides share stand in another order."""
    old_words, new_words = [word.lower for word in old], [word.lower for word in new]
    shared = [word for word in old_words if word in new_words]
    return len(shared) >= 0.6 * len(old) and shared != [word for word in new_words if word in old_words]

"""Puts a substitute into the form and case of the word that it replaces."""

from collections.abc import Callable
from os.path import commonprefix

from feedback.explain.forms import Forms
from feedback.explain.tagging import TaggedWord
from feedback.lexicon.lookup import Lexicon
from feedback.text import japanese
from feedback.text.tokens import cased_like

MOST_FORMS = 30
_INFLECTED = ("ADJ", "AUX", "NOUN", "VERB")


class Inflector:
    def __init__(self, lexicon: Lexicon, forms: Forms) -> None:
        self._lexicon = lexicon
        self._forms = forms

    def lemma(self, word: str) -> str:
        return japanese.lemma(word) if self._lexicon.language.code == "ja" else self._lexicon.lemma(word)

    def like(self, word: str, original: TaggedWord, fit: Callable[[str], float]) -> str | None:
        """`fit` is the masked LM's log-probability, which decides between forms that the endings do not."""
        lexicon = self._lexicon
        if lexicon.language.code == "ja":
            return japanese.inflected_like(self.lemma(word), original.text)
        is_noun = lexicon.language.capitalises_nouns and original.word_class in ("NOUN", "PROPN")
        word = word.capitalize() if is_noun else word.lower()
        if original.word_class in _INFLECTED:
            forms = dict.fromkeys([word.lower(), *lexicon.forms(word, MOST_FORMS)])
            usable = [form for form in forms if lexicon.entry(form).zipf or form == word.lower()]
            word = max(usable, key=lambda form: self._suits(form, original, word) + 0.25 * fit(form))
        entry = lexicon.entry(word)
        if lexicon.language.capitalises_nouns and (entry.capital_share < 0.2 if is_noun else entry.usually_capital):
            return None
        return cased_like(word.lower(), original.text)

    def _suits(self, form: str, original: TaggedWord, given: str) -> float:
        lexicon = self._lexicon
        # A noun keeps its own gender.
        own = {"Gender"} if original.word_class == "NOUN" else set()
        clashes = min((len(names - own) for names in self._forms.differences(form, original)), default=1)
        shared_ending = min(len(commonprefix([form[::-1], original.lower[::-1]])), 3)
        lemma = lexicon.lemma(cased_like(form, given))
        both_plain = (form == lemma) == (original.lower == original.lemma)
        # "bigger" is a form of "big", but no form of "large" asks for it.
        grown = len(form) - len(lemma) - (len(original.lower) - len(original.lemma))
        return (
            0.5 * shared_ending + 1.5 * both_plain - 1.5 * clashes - 0.3 * abs(grown) + 0.2 * lexicon.entry(form).zipf
        )

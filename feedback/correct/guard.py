"""Refuses the edits that could change what the writer meant, whichever corrector proposed them."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap
from typing import Protocol

from rapidfuzz.distance import OSA

from feedback.languages import Language
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.spelling import ending_change, skeleton, without_accents
from feedback.text.sentences import LONGEST_HEADING, Sentence
from feedback.text.tokens import SENTENCE_ENDS, is_punctuation, is_word, starts_sentence

QUOTES = frozenset("\"'«»„“”‘’‚")
BRACKETS = frozenset("()[]")
_NAME_ENDS = "aeosаяоеьйыς"
"""Last letters that an ending may take the place of."""
_MEANINGFUL_CLASSES = ("VERB", "AUX", "NOUN", "PROPN", "NUM")


class Tagged(Protocol):
    @property
    def words(self) -> tuple[str, ...]: ...

    def tags(self, name: str) -> list[str]: ...

    def tag_probability(self, index: int, name: str, value: str) -> float: ...


class Guard:
    def __init__(self, sentence: Sentence, language: Language, lexicon: Lexicon) -> None:
        self._sentence = sentence
        self._language = language
        self._lexicon = lexicon
        self._negations = set(without_accents(language.negations).split())

    def is_protected(self, words: Sequence[str], index: int) -> bool:
        """Addresses, numbers and symbols; initials and abbreviations; words of another script or quoted as foreign."""
        word = words[index]
        if not is_word(word):
            return not is_punctuation(word)
        before, after = words[index - 1] if index else "", words[index + 1] if index + 1 < len(words) else ""
        if after == "." and len(word) == 1 and (index + 2 < len(words) or before == "."):
            return True
        if self._lexicon.entry(word).known:
            return False
        return (before in QUOTES and after in QUOTES) or not set(word.lower()) & set(self._lexicon.alphabet)

    def allows(self, tagged: Tagged, start: int, end: int, new: Sequence[str]) -> bool:
        """Whether the words from `start` to `end` may become `new`."""
        old = tagged.words[start:end]
        lost, gained = _surplus(old, new), _surplus(new, old)
        respaced = len(old) != len(new) and self._bones(old) == self._bones(new)

        def survives(index: int, word: str) -> bool:
            if self.is_protected(tagged.words, index):
                return word in new
            if respaced:
                return True
            if self._is_name(tagged, index):
                return any(self._keeps_name(word, other) for other in new)
            return word.lower() not in lost or self._may_go(tagged, index, gained)

        return (
            all(is_word(word) or is_punctuation(word) for word in gained)
            and _keeps_pairs(lost, gained)
            and self._keeps_layout(tagged, start, end, new)
            and self._keeps_negation(old, new)
            and all(starmap(survives, enumerate(old, start)))
        )

    def _keeps_layout(self, tagged: Tagged, start: int, end: int, new: Sequence[str]) -> bool:
        """Headings, list items and greetings are no sentences, and need no full stop or capital."""
        words, sentence = tagged.words, self._sentence
        recased = start == 0 and end and new and new[0][:1].isupper() and words[0][:1].islower()
        if recased and not sentence.needs_capital and not self._lexicon.entry(new[0]).usually_capital:
            return False
        if end == len(words) and new and is_punctuation(new[-1]) and not is_punctuation(words[-1]):
            finite = "Fin" in tagged.tags("VerbForm")
            return sentence.needs_stop and (finite or len(words) > LONGEST_HEADING) and not _is_title_case(words)
        # A full stop after a number or a single letter marks an ordinal or an abbreviation.
        return not any(
            words[index] == "." and (words[index - 1][-1].isdigit() or len(words[index - 1]) == 1) and "." not in new
            for index in range(max(start, 1), min(end, len(words) - 1))
        )

    def _keeps_negation(self, old: Sequence[str], new: Sequence[str]) -> bool:
        respaced = len(old) != len(new) or "".join(old).count("'") != "".join(new).count("'")
        if self._bones(old) == self._bones(new) and (respaced or not self._all_known(old)):
            return True
        if self._negation_count(old) != self._negation_count(new):
            misspelt = len(old) == len(new) == 1 and not self._all_known(old) and OSA.distance(old[0], new[0]) <= 1
            return misspelt and not self._negation_count(old)
        return not any(
            are_opposites(word.lower(), other.lower(), self._language)
            for word in set(old) - set(new)
            for other in set(new) - set(old)
            if len(old) == len(new)
        )

    def _negation_count(self, words: Sequence[str]) -> int:
        return sum(without_accents(word.lower()) in self._negations or word.lower().endswith("n't") for word in words)

    def _may_go(self, tagged: Tagged, index: int, gained: list[str]) -> bool:
        """A verb, noun or number may be mended or exchanged, or dropped where it stands twice, but not just dropped."""
        words, word_class = tagged.words, tagged.tags("UPOS")[index]
        lower = words[index].lower()
        replacements = [word for word in gained if is_word(word)]
        if word_class == "NUM" and self._lexicon.entry(lower).known and replacements:
            lemma = self._lexicon.lemma
            return any(lemma(word) == lemma(lower) or ending_change(lower, word) for word in replacements)
        doubled = [word.lower() for word in words[max(index - 1, 0) : index + 2]].count(lower) > 1
        return bool(replacements) or doubled or word_class not in _MEANINGFUL_CLASSES

    def _is_name(self, tagged: Tagged, index: int) -> bool:
        """The less a capital says, the surer the tagger must be."""
        word = tagged.words[index]
        entry = self._lexicon.entry(word)
        if not is_word(word) or (entry.known and entry.capital_share < 0.5):
            return False
        if not word[0].isupper():
            least = 0.8
        elif self._language.capitalises_nouns or starts_sentence(tagged.words, index) or word.isupper():
            least = 0.5
        else:
            least = 0.2
        return tagged.tag_probability(index, "UPOS", "PROPN") > least

    def _keeps_name(self, name: str, other: str) -> bool:
        """A name may change its case, gain accents, and take the endings of its language."""
        entry = self._lexicon.entry
        if entry(name).lemma == entry(other).lemma != -1 and name[:3].lower() == other[:3].lower():
            return True
        name, other = name.lower(), other.lower()
        if name in (other, without_accents(other), other.replace("'", "")):
            return True
        if self._language.name_endings is not None:
            return other in (name + ending for ending in self._language.name_endings)
        stem = name[:-1] if len(name) > 3 and name[-1] in _NAME_ENDS else name
        return other.startswith(stem) and len(stem) < len(other) <= len(name) + 3

    def _all_known(self, words: Sequence[str]) -> bool:
        return all(self._lexicon.entry(word).known for word in words)

    def _bones(self, words: Sequence[str]) -> str:
        return skeleton("".join(words).lower(), self._language)


def are_opposites(one: str, another: str, language: Language) -> bool:
    """Whether either is the other with a negating prefix."""
    return any(
        word.startswith(prefix)
        and not other.startswith(prefix)
        and OSA.distance(word[len(prefix) :], other) <= min(len(other) // 4, OSA.distance(word, other) - len(prefix))
        for word, other in ((one, another), (another, one))
        for prefix in language.negating_prefixes
        if len(other) > 2
    )


def _surplus(words: Sequence[str], others: Sequence[str]) -> list[str]:
    return list((Counter(map(str.lower, words)) - Counter(map(str.lower, others))).elements())


def _keeps_pairs(lost: list[str], gained: list[str]) -> bool:
    """One quotation mark or bracket alone is never added or dropped, and typographic marks stay typographic."""
    if any(
        sum(word in marks for word in lost) != sum(word in marks for word in gained) for marks in (QUOTES, BRACKETS)
    ):
        return False
    return not any(word in "\"'-" for word in gained) or not any(word in "«»„“”‘’‚–—" for word in lost)


def _is_title_case(words: Sequence[str]) -> bool:
    long_words = [word for word in words if len(word) > 3]
    return len(long_words) > 1 and all(word[0].isupper() for word in long_words) and not SENTENCE_ENDS & set(words)

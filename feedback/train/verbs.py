"""Finds a language's finite verb forms, for making errors of agreement."""

from collections import Counter
from typing import NamedTuple

from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.spelling import ending_change
from feedback.train.examples import Example

LEAST_SHARE = 0.25
LEAST_ANALOGIES = 5


class Finite(NamedTuple):
    tense: str
    person: str
    number: str


def finite_forms(treebank: list[Example], lexicon: Lexicon) -> dict[str, Finite]:
    """The treebank's own, and by analogy those of other verbs that change their lemma's ending in the same way."""
    tagged = [
        (word.lower(), tags) for item in treebank for word, tags in zip(item.source, item.tags or [], strict=True)
    ]
    verbs = [(word, tags) for word, tags in tagged if tags.get("UPOS") in ("VERB", "AUX")]
    finite = Counter(
        (word, Finite(tags.get("Tense", ""), tags.get("Person", ""), tags["Number"]))
        for word, tags in verbs
        if "Number" in tags and tags.get("VerbForm", "Fin") == "Fin"
    )
    uses = Counter(word for word, _ in tagged)
    seen = {word: form for (word, form), count in reversed(finite.most_common()) if count >= LEAST_SHARE * uses[word]}

    def ending(word: str) -> str | None:
        return ending_change(lexicon.lemma(word), word)

    analogies = Counter((ending(word), form) for word, form in seen.items())
    by_ending = {end: form for (end, form), count in reversed(analogies.most_common()) if count >= LEAST_ANALOGIES}
    lemma_uses = Counter(lexicon.lemma(word) for word, _ in tagged)
    as_verb = Counter(lexicon.lemma(word) for word, _ in verbs)
    guessed = {
        word: by_ending[end]
        for word in lexicon.tables.vocabulary
        if word not in uses and (end := ending(word)) and end in by_ending
        if as_verb[lexicon.lemma(word)] > LEAST_SHARE * lemma_uses[lexicon.lemma(word)]
    }
    return guessed | seen

"""Gives each word of a sentence its lemma, word class and features, from the built-in tagger or from UDPipe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from feedback.correct.builtin.model import LanguageModel
from feedback.encoder.tags import NONE
from feedback.errors import GreenpenError
from feedback.languages import Language
from feedback.text.sentences import windows

TAGGERS = ("dictionary", "udpipe")
"""The first is simplemma's lemmas with the built-in model's tags."""
SURE = 0.8


@dataclass(frozen=True)
class TaggedWord:
    text: str
    lemma: str
    tags: Mapping[str, str]
    """The tagger's best guesses, in Universal Dependencies' names. `UPOS` is the word class."""
    unsure: frozenset[str] = frozenset()

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def word_class(self) -> str:
        return self.tags.get("UPOS", "X")

    @property
    def is_surely_finite(self) -> bool:
        """Some treebanks give a finite verb only its mood."""
        return self.sure("VerbForm") == "Fin" or self.sure("Mood") is not None

    def sure(self, name: str) -> str | None:
        """A tag that may be shown to a learner."""
        return None if name in self.unsure else self.tags.get(name)


class Tagger(Protocol):
    def tag(self, words: Sequence[str]) -> list[TaggedWord]: ...


@dataclass(frozen=True)
class BuiltinTagger:
    model: LanguageModel

    def tag(self, words: Sequence[str]) -> list[TaggedWord]:
        guesses = [
            guess
            for window, own in windows(len(words))
            for guess in self.model.read(tuple(words[window]), "minimal").best_tags[own.start : own.stop]
        ]
        return [
            TaggedWord(
                word,
                self.model.lexicon.lemma(word),
                {name: value for name, (value, _) in guess.items() if value != NONE},
                frozenset(name for name, (_, probability) in guess.items() if probability < SURE),
            )
            for word, guess in zip(words, guesses, strict=True)
        ]


class UDPipeTagger:
    """Tags the tokens that it is given, because spacy-udpipe's own tokens rewrite the text."""

    def __init__(self, language: Language, model: Path | None = None) -> None:
        try:
            from spacy_udpipe import UDPipeModel
        except ImportError:
            raise GreenpenError(
                "The udpipe tagger is not installed: install Greenpen with its `udpipe` extra."
            ) from None
        try:
            self._model = UDPipeModel(language.code, str(model) if model else None)
        except Exception as error:  # spacy-udpipe raises bare exceptions and assertions.
            raise GreenpenError(
                f"There is no UDPipe model for {language.name}: give one with --udpipe-model, "
                f"or fetch it with spacy_udpipe.download({language.code!r})."
            ) from error
        if self._model.model is None:
            raise GreenpenError(f"{model} is not a UDPipe 1 model: give a .udpipe file.")

    def tag(self, words: Sequence[str]) -> list[TaggedWord]:
        from ufal.udpipe import Sentence

        sentence = Sentence()
        for word in words:
            sentence.addWord(word)
        self._model.tag(sentence)
        return list(map(_from_udpipe, sentence.words[1:]))


def _from_udpipe(word: Any) -> TaggedWord:
    features = dict(feature.split("=", 1) for feature in word.feats.split("|") if "=" in feature)
    return TaggedWord(word.form, word.lemma.lower(), features | {"UPOS": word.upostag})

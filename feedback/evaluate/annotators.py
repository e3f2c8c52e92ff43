"""Tokenise and lemmatise texts for scoring, independently of the corrector's own tokens."""

from functools import lru_cache
from pathlib import Path
from typing import Protocol

from feedback.edits import Annotated
from feedback.errors import GreenpenError
from feedback.languages import Language


class Annotator(Protocol):
    name: str

    def annotate(self, text: str) -> Annotated: ...


class DictionaryAnnotator:
    """spaCy's rule-based tokens with simplemma's lemmas, and no parts of speech."""

    name = "dictionary"

    def __init__(self, language: Language) -> None:
        import simplemma
        import spacy

        self._tokenize = spacy.blank(language.code).tokenizer
        self._lemma = lru_cache(maxsize=1 << 16)(lambda word: simplemma.lemmatize(word, language.code).lower())

    def annotate(self, text: str) -> Annotated:
        return Annotated.of([token.text for token in self._tokenize(" ".join(text.split()))], self._lemma)


class UDPipeAnnotator:
    """MultiGEC-2025's way: syntok segments the text, and a UDPipe model tags those tokens through spacy-udpipe."""

    name = "udpipe"

    def __init__(self, language: Language, model: Path | None = None) -> None:
        try:
            from spacy_udpipe import UDPipeModel
            from syntok import segmenter
        except ImportError:
            raise GreenpenError(
                "The udpipe tagger is not installed: install Greenpen with its `udpipe` extra."
            ) from None
        self._segment = segmenter.analyze
        try:
            self._model = UDPipeModel(language.code, str(model) if model else None)
        except Exception as error:  # spacy-udpipe raises bare exceptions and assertions.
            raise GreenpenError(
                f"There is no UDPipe model for {language.name}: give one with --udpipe-model, "
                f"or fetch it with spacy_udpipe.download({language.code!r})."
            ) from error
        if self._model.model is None:
            raise GreenpenError(f"{model} is not a UDPipe 1 model: give a .udpipe file.")

    def annotate(self, text: str) -> Annotated:
        paragraphs = self._segment(" ".join(text.split()))
        sentences = [[token.value for token in sentence if token.value] for part in paragraphs for sentence in part]
        words = []
        # Tagging without parsing works with any model, and keeps syntok's tokens whole.
        for sentence in self._model.tokenize(list(filter(None, sentences))) if any(sentences) else []:
            self._model.tag(sentence)
            words += [(word.form, word.lemma, word.upostag) for word in sentence.words[1:]]
        return Annotated(*([word[column] for word in words] for column in range(3)))

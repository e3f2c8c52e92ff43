"""Tokenise and lemmatise texts for scoring, independently of the corrector's own tokens."""

from functools import lru_cache
from pathlib import Path
from typing import Protocol

from feedback.edits import Annotated
from feedback.explain.tagging import UDPipeTagger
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
        self._tagger = UDPipeTagger(language, model)

    def annotate(self, text: str) -> Annotated:
        from syntok.segmenter import analyze

        paragraphs = analyze(" ".join(text.split()))
        sentences = [[token.value for token in sentence if token.value] for part in paragraphs for sentence in part]
        words = [word for sentence in filter(None, sentences) for word in self._tagger.tag(sentence)]
        return Annotated(*([getattr(word, name) for word in words] for name in ("text", "lemma", "word_class")))

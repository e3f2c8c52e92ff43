"""Builds a `Review`. Every interface only renders one."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from threading import Lock
from typing import Any

import regex

from feedback.choices import STYLES
from feedback.correct.builtin.engine import SENTENCES_AT_ONCE, BuiltinCorrector
from feedback.correct.prompted.engine import PromptedCorrector
from feedback.correct.protocol import Corrector
from feedback.engines import EngineChoice
from feedback.errors import GreenpenError, TooLarge
from feedback.explain.diagnosis import Diagnoser, TaggerChoice
from feedback.findings import SentenceChecker
from feedback.languages import ALL_LANGUAGES, Language, find_language
from feedback.paths import packaged
from feedback.placing import Asked, Part, Placer, assemble, without_overlaps
from feedback.results import Review
from feedback.scheduling import in_order
from feedback.text.identify import identify, require_supported
from feedback.text.sentences import Sentence, in_ordinary_case, split_sentences, with_neighbours
from feedback.text.tokens import capitalised, is_word
from feedback.words.analyst import Verdict, WordAnalyst
from feedback.words.lookup import Lookup, check_target, look_up
from feedback.words.spots import find_spot

LONGEST_TEXT = 200_000
_FUNCTION_WORD_ZIPF = 6.0
_NEAR = 1500
_NOT_TEXT = regex.compile(r"[\x00\p{Cs}]")


def check_input(text: str, style: str = "minimal") -> None:
    if len(text) > LONGEST_TEXT:
        raise TooLarge(f"The text is over the limit of {LONGEST_TEXT:,} characters: check it in parts.")
    if _NOT_TEXT.search(text):
        raise GreenpenError("The input holds binary data, not text: save it as plain text and try again.")
    if style not in STYLES:
        raise GreenpenError(f"There is no style {style!r}: choose {' or '.join(STYLES)}.")


class Reviewer:
    """Loads its models when they are first needed. One reviewer can serve several threads."""

    def __init__(
        self,
        engine: str | Corrector = "auto",
        model: str | Path | None = None,
        *,
        server_url: str | None = None,
        server_timeout: float | None = None,
        quantize: str | None = None,
        adapter: str | Path | None = None,
        builtin_model: str | Path | None = None,
        tagger: str = "dictionary",
        udpipe_model: str | Path | None = None,
    ) -> None:
        """`engine` is a name or a corrector of your own.

        `model` is the chat model of `llm` or `server`. With other engines it is, as `builtin_model` always is, a
        folder that `greenpen train` wrote.
        """
        self._own = None if isinstance(engine, str) else engine
        name = engine if isinstance(engine, str) else "builtin"
        self.choice = EngineChoice(name, None, server_url, server_timeout, quantize, Path(adapter) if adapter else None)
        if model and self.choice.named in ("llm", "server"):
            self.choice = replace(self.choice, model=str(model))
        elif model:
            self.choice, builtin_model = EngineChoice("builtin"), model
        self.models = Path(builtin_model) if builtin_model else packaged("models")
        self.chat = self.choice.chat_model()
        self.tagger = TaggerChoice(tagger, Path(udpipe_model) if udpipe_model else None)
        self._builtin: BuiltinCorrector | None = None
        self._loading = Lock()

    @property
    def engine_name(self) -> str:
        return self._own.name if self._own else self.chat.engine if self.chat else BuiltinCorrector.name

    @property
    def builtin(self) -> BuiltinCorrector:
        """The built-in model, which tags and flags whatever the engine."""
        with self._loading:
            self._builtin = self._builtin or BuiltinCorrector(self.models)
            return self._builtin

    @cached_property
    def analyst(self) -> WordAnalyst:
        return WordAnalyst(self.builtin)

    def choose_again(self) -> None:
        """For when the language model has just been downloaded."""
        self.chat = self.choice.chat_model()
        vars(self).pop("_placer", None)

    def review(self, text: str, lang: str | None = None, style: str = "minimal", **options: Any) -> Review:
        """`lang` is a code such as `de` or `de-CH`, and is detected when left out. `options` are those of `Asked`."""
        return next(self.review_each([text], self.language_of(text, lang).tag, style, **options))

    def review_each(
        self, texts: Sequence[str], lang: str | None = None, style: str = "minimal", **options: Any
    ) -> Iterator[Review]:
        """A review of each text, in order. Later texts are started early, so short ones keep all cores busy."""
        for text in texts:
            check_input(text, style)
        chosen = find_language(lang, ALL_LANGUAGES) if lang else None
        requests = [Asked(text, chosen or identify(text), style, **options) for text in texts]
        with closing(self._parts(requests)) as parts:
            for asked in requests:
                own = without_overlaps(iter(partial(next, parts), None))
                yield assemble(asked, self.engine_name, [finding for part in own for finding in part.findings])

    def stream(self, asked: Asked) -> Generator[Part, None, None]:
        """A text's findings as its sentences are done, in order. Closing it drops the work that has not started."""
        check_input(asked.text, asked.style)
        with closing(self._parts([asked])) as parts:
            yield from without_overlaps(filter(None, parts))

    def word(self, context: str, target: str, lang: str | None = None, substitutes: bool = True) -> Verdict:
        """How hard `target` is in `context`, and simpler words for it."""
        check_target(target)
        check_input(context + target)
        language = self.language_of(context or target, lang)
        spot = find_spot(context, target, self.builtin.model(language).lexicon)
        return self.analyst.judge(spot, language, self.chat, substitutes)

    def word_at(self, text: str, start: int, end: int, language: Language) -> Lookup:
        """The same for a place in a text, with each substitute as a change of that text."""
        check_input(text)
        near = max(start - _NEAR, 0)
        spans = [
            (near + item.span[0], near + item.span[1]) for item in self.sentences(text[near : end + _NEAR], language)
        ]
        low, high = next((span for span in spans if span[0] <= start and end <= span[1]), (start, end))
        return look_up(self.analyst, self.chat, text, (start, end), (low, high), language)

    def language_of(self, text: str, lang: str | None) -> Language:
        if lang:
            return find_language(lang, ALL_LANGUAGES)
        check_input(text)
        require_supported(text)
        return identify(text)

    def sentences(self, text: str, language: Language) -> list[Sentence]:
        if not any(map(str.isalpha, text)):
            return []
        lexicon = self.builtin.model(language).lexicon

        def is_function_word(word: str) -> bool:
            return word.islower() and lexicon.entry(word).zipf >= _FUNCTION_WORD_ZIPF

        def likely_case(word: str) -> str:
            """An unknown word may be a name, which only its capital would protect."""
            return lexicon.in_usual_case(word) if lexicon.entry(word).known else capitalised(word)

        found = split_sentences(text, language, is_function_word)
        return [in_ordinary_case(sentence, likely_case) for sentence in found if any(map(is_word, sentence.words))]

    @cached_property
    def _placer(self) -> Placer:
        builtin = self.builtin
        corrector = self._own or (self.chat and PromptedCorrector(self.chat, builtin))
        checker = partial(SentenceChecker, builtin, diagnoser=Diagnoser(builtin, self.tagger))
        return Placer(checker(builtin), checker(corrector) if corrector else None, self.analyst)

    def _parts(self, requests: Iterable[Asked]) -> Generator[Part | None, None, None]:
        """Each text's parts, then None."""
        ahead = 2 * self.chat.at_once if self.chat else SENTENCES_AT_ONCE
        return in_order(lambda job: self.builtin.pool.submit(job), self._jobs(requests), ahead)

    def _jobs(self, requests: Iterable[Asked]) -> Iterator[Callable[[], Part] | None]:
        for asked in requests:
            sentences = self.sentences(asked.text, asked.language)
            for sentence in with_neighbours(sentences) if self.chat else sentences:
                yield partial(self._placer.part, asked, sentence)
            yield None

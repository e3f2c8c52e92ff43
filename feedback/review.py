"""Builds a `Review`. Every interface only renders one."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from itertools import starmap
from pathlib import Path
from threading import Lock

import regex

from feedback.correct.builtin.engine import BuiltinCorrector
from feedback.correct.protocol import Corrector, NotChecked
from feedback.encoder.heads import STYLES
from feedback.errors import GreenpenError
from feedback.explain.wording import explain
from feedback.findings import SentenceChecker
from feedback.languages import Language, find_language
from feedback.paths import packaged
from feedback.results import Edit, Flag, Review, Unchecked
from feedback.text.identify import identify, require_supported
from feedback.text.sentences import Sentence, in_ordinary_case, split_sentences
from feedback.text.splicing import apply_edits, splice
from feedback.text.tokens import capitalised, is_word

LONGEST_TEXT = 200_000
TEXTS_AHEAD = 256
ENGINES = ("auto", "builtin")
_FUNCTION_WORD_ZIPF = 6.0
_NOT_TEXT = regex.compile(r"[\x00\p{Cs}]")

Finding = Edit | Flag | Unchecked
Job = Future[list[Finding]]


def check_input(text: str, style: str = "minimal") -> None:
    if len(text) > LONGEST_TEXT:
        raise GreenpenError(f"The text is over the limit of {LONGEST_TEXT:,} characters: check it in parts.")
    if _NOT_TEXT.search(text):
        raise GreenpenError("The input holds binary data, not text: save it as plain text and try again.")
    if style not in STYLES:
        raise GreenpenError(f"There is no style {style!r}: choose {' or '.join(STYLES)}.")


class Reviewer:
    """Loads its models when they are first needed. One reviewer can serve several threads."""

    def __init__(self, engine: str | Corrector = "auto", model: str | Path | None = None) -> None:
        """`engine` is a name or a corrector of your own; `model` is a folder that `greenpen train` wrote."""
        if isinstance(engine, str) and engine not in ENGINES:
            raise GreenpenError(f"There is no engine {engine!r}: choose {' or '.join(ENGINES)}.")
        self._engine = None if isinstance(engine, str) else engine
        self.models = Path(model) if model else packaged("models")
        self._parts: tuple[BuiltinCorrector, SentenceChecker] | None = None
        self._loading = Lock()

    @property
    def engine_name(self) -> str:
        return self._engine.name if self._engine else BuiltinCorrector.name

    @property
    def builtin(self) -> BuiltinCorrector:
        """The built-in model, which tags and flags whatever the engine."""
        return self._loaded()[0]

    def review(
        self,
        text: str,
        lang: str | None = None,
        style: str = "minimal",
        *,
        flags: bool = True,
        part: range | None = None,
    ) -> Review:
        """`lang` is a code such as `de` or `de-CH`, and is detected when left out.

        With `part`, only the sentences that start at those offsets are reviewed, so a long text can be shown in stages.
        """
        check_input(text, style)
        if not lang:
            require_supported(text)
        language = find_language(lang) if lang else identify(text)
        return self._finish(text, language, style, self._start(text, language, style, flags, part))

    def review_each(
        self, texts: Sequence[str], lang: str | None = None, style: str = "minimal", *, flags: bool = True
    ) -> Iterator[Review]:
        """A review of each text, in order. Later texts are started early, so short ones keep all cores busy."""
        for text in texts:
            check_input(text, style)
        chosen = find_language(lang) if lang else None
        started: deque[tuple[str, Language, str, list[Job]]] = deque()
        for text in texts:
            language = chosen or identify(text)
            started.append((text, language, style, self._start(text, language, style, flags)))
            if len(started) > TEXTS_AHEAD:
                yield self._finish(*started.popleft())
        yield from starmap(self._finish, started)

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

    def _start(self, text: str, language: Language, style: str, flags: bool, part: range | None = None) -> list[Job]:
        return [
            self.builtin.pool.submit(self._review_sentence, text, sentence, language, style, flags)
            for sentence in self.sentences(text, language)
            if part is None or sentence.tokens[sentence.owned.start].start in part
        ]

    def _finish(self, text: str, language: Language, style: str, jobs: list[Job]) -> Review:
        try:
            findings = [finding for job in jobs for finding in job.result()]
        finally:
            # After an interrupt, nobody waits for the rest.
            for job in jobs:
                job.cancel()
        return _assemble(text, language, style, self.engine_name, findings)

    def _review_sentence(
        self, text: str, sentence: Sentence, language: Language, style: str, with_flags: bool
    ) -> list[Finding]:
        checker, tokens, owned = self._loaded()[1], sentence.tokens, sentence.owned
        try:
            edits = checker.edits(sentence, language, style)
        except NotChecked as reason:
            return [Unchecked(tokens[owned[0]].start, tokens[owned[-1]].end, str(reason))]
        findings: list[Finding] = []
        for edit in edits:
            if min(edit.start, len(tokens) - 1) in owned:
                start, end, replacement = splice(text, tokens, *edit.change, language)
                explanation = explain(edit.type, text[start:end], replacement, edit.kind)
                findings.append(
                    Edit(start, end, text[start:end], replacement, edit.type, edit.kind, edit.confidence, explanation)
                )
        for index, probability in checker.doubts(sentence, language).items() if with_flags else ():
            if index in owned and not any(edit.covers(index) for edit in edits):
                findings.append(Flag(tokens[index].start, tokens[index].end, probability))
        return findings

    def _loaded(self) -> tuple[BuiltinCorrector, SentenceChecker]:
        with self._loading:
            if self._parts is None:
                builtin = BuiltinCorrector(self.models)
                self._parts = builtin, SentenceChecker(builtin, self._engine or builtin)
            return self._parts


def _assemble(text: str, language: Language, style: str, engine: str, findings: list[Finding]) -> Review:
    edits: list[Edit] = []
    for edit in (finding for finding in findings if isinstance(finding, Edit)):
        # Two windows of one long sentence can both reach for the word between them.
        if not edits or edit.start >= edits[-1].end:
            edits.append(edit)
    flags = tuple(finding for finding in findings if isinstance(finding, Flag))
    unchecked = tuple(finding for finding in findings if isinstance(finding, Unchecked))
    return Review(text, language.tag, style, engine, apply_edits(text, edits), tuple(edits), flags, (), unchecked)

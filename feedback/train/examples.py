"""Turns the data folder's files into one language's training examples."""

from dataclasses import dataclass, field, replace
from itertools import compress, pairwise

from feedback.correct.builtin.changes import Change, Op, apply_changes
from feedback.evaluate.corpora import DataFolder
from feedback.evaluate.detokenize import overlapping_words, retokenize
from feedback.languages import LANGUAGES, Language
from feedback.lexicon.pairs import Pair, pair_words
from feedback.text.tokens import words_of
from feedback.train.alignment import align, is_loose

LONGEST_EXAMPLE = 90
NATIVE_CORPORA = ("is-iceec-essays", "is-iceec-web")
REWORDING_CORPORA = ("en-wi",)
"""Marked minimal, but their annotators reworded and repunctuated freely, so they teach fluency."""


@dataclass(frozen=True)
class Example:
    source: list[str]
    target: list[str] | None
    """None where only the places of the errors are known."""
    style: str = "minimal"
    document: str = ""
    native: bool = False
    marks: list[bool] | None = None
    """MultiGED's labels of the source words."""
    tags: list[dict[str, str]] | None = None
    """Treebank tags of the target words."""

    def correct_words(self) -> tuple[list[str], list[bool]]:
        """The best version of the sentence, and which of its words are known to be right."""
        if self.target is None:
            return self.source, [not wrong for wrong in self.marks or []]
        return self.target, [True] * len(self.target)

    def correct_pairs(self) -> list[Pair]:
        words, right = self.correct_words()
        both_right = map(all, pairwise([True, *right, True]))
        return list(dict.fromkeys(compress(pairwise(pair_words(words)), both_right)))


@dataclass
class Examples:
    corrected: list[Example] = field(default_factory=list)
    marked: list[Example] = field(default_factory=list)
    treebank: list[Example] = field(default_factory=list)


def read_examples(data: DataFolder, language: Language) -> Examples:
    examples = Examples()
    for sentence in data.treebank(language.code, "train"):
        words, owners = overlapping_words(sentence.tokens, language)
        examples.treebank.append(Example(words, words, native=True, tags=[sentence.tags[own[0]] for own in owners]))
    if language.code not in LANGUAGES:
        if not examples.treebank:
            plain = [words_of(context, language) for context in data.contexts(language.code)]
            examples.treebank = [Example(words, words, native=True) for words in plain]
        examples.treebank = list(filter(_is_usable, examples.treebank))
        return examples

    marks: dict[tuple[str, ...], list[bool]] = {}
    for corpus in data.corpora("detection", "train", language.code):
        for marked in data.marked(corpus, "train"):
            words, owners = retokenize(marked.tokens, language)
            marks[tuple(words)] = [any(marked.marks[index] for index in own) for own in owners]
    for corpus in data.corpora("correction", "train", language.code):
        for row in data.rows(corpus, "train"):
            source = words_of(row.source, language)
            style = "fluency" if corpus in REWORDING_CORPORA else row.style
            for reference in row.references:
                example = Example(source, words_of(reference, language), style, row.document, corpus in NATIVE_CORPORA)
                if not _is_usable(example):
                    continue
                if example.style == "minimal":
                    example = replace(example, marks=marks.get(tuple(source)))
                examples.corrected.append(example)
    if all(example.style == "fluency" for example in examples.corrected):
        examples.corrected = [item for fluent in examples.corrected for item in (fluent, _without_rewording(fluent))]
    # Detection files mostly repeat the correction files' sentences; they are used alone only where they add many.
    known = {tuple(example.source) for example in examples.corrected}
    only_marked = [Example(list(words), None, marks=labels) for words, labels in marks.items() if words not in known]
    if len(only_marked) > len(marks) / 2:
        examples.marked = list(filter(_is_usable, only_marked))
    examples.treebank = list(filter(_is_usable, examples.treebank))
    return examples


def _is_usable(example: Example) -> bool:
    lengths = [len(words) for words in (example.source, example.target) if words is not None]
    return min(lengths) > 0 and max(lengths) <= min(LONGEST_EXAMPLE, 2 * min(lengths) + 3)


def _without_rewording(example: Example) -> Example:
    """A minimal example made of a fluent one's spelling, inflection and punctuation changes."""

    def is_minimal(change: Change) -> bool:
        return change.op is not Op.MOVE and not is_loose(example.source, change)

    changes = filter(is_minimal, align(example.source, example.target or []).changes)
    target = [placed.word for placed in apply_changes(example.source, changes, str.lower)]
    return replace(example, target=target or example.source, style="minimal")

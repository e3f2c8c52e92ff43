"""Counts a language's words and corrections into the tables that ship with the model."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from feedback.correct.builtin.candidates import table_key, table_value
from feedback.correct.builtin.changes import Op
from feedback.encoder.pieces import Pieces
from feedback.lexicon.pairs import LEAST_PAIR_USES
from feedback.lexicon.spelling import ending_change, letter_changes
from feedback.lexicon.tables import GAP, Tables
from feedback.text.tokens import is_punctuation, is_word, starts_sentence
from feedback.train.alignment import align, similarity
from feedback.train.examples import Example, Examples

LEAST_USES = 3
"""Rarer words stay out of the vocabulary, or each training answer would be "known" from its own sentence."""
LM_PIECES = 8000


def count_tables(examples: Examples, frequencies: dict[str, int], pieces: Pieces) -> Tables:
    tables = Tables()
    lowered: Counter[str] = Counter()
    for word, count in frequencies.items():
        lowered[word.lower()] += count
    tables.frequencies = dict(lowered)
    _count_words(tables, examples, pieces)
    pairs = Counter(pair for example in _distinct(examples) for pair in example.correct_pairs())
    for (left, right), count in sorted(pairs.items()):
        if count >= LEAST_PAIR_USES:
            tables.pairs.setdefault(left, {})[right] = count
    _count_corrections(tables, examples.corrected)
    return tables


def _distinct(examples: Examples) -> list[Example]:
    """A sentence counts once, however many references it has."""
    return [*{tuple(item.source): item for item in examples.corrected + examples.treebank}.values(), *examples.marked]


def _correct_words(examples: Examples) -> Iterator[tuple[str, bool]]:
    """Each word of text that is taken as correct, and whether it starts a sentence."""
    for example in _distinct(examples):
        words, right = example.correct_words()
        yield from ((word, starts_sentence(words, index)) for index, word in enumerate(words) if right[index])


def _count_words(tables: Tables, examples: Examples, pieces: Pieces) -> None:
    vocabulary: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    written: Counter[str] = Counter()
    for word, starts in _correct_words(examples):
        if is_word(word) or is_punctuation(word):
            written[word] += 1
            vocabulary[word.lower()][0] += 1
            vocabulary[word.lower()][1 + word[0].isupper()] += not starts
    tables.vocabulary = {word: counts for word, counts in sorted(vocabulary.items()) if counts[0] >= LEAST_USES}
    starting: Counter[int] = Counter()
    for word, count in written.items():
        starting[pieces.of(word)[0]] += count
    common = dict(starting.most_common(LM_PIECES))
    whole = {
        pieces.of(word)[0]: word
        for word, count in written.items()
        if len(pieces.of(word)) == 1 and pieces.of(word)[0] in common and count >= LEAST_USES
    }
    tables.pieces = [*whole, *(piece for piece in common if piece not in whole)]
    tables.whole_words = list(whole.values())


def _count_corrections(tables: Tables, examples: list[Example]) -> None:
    """A correction counts once for each document, so that leaving one out leaves out that writer's habit."""
    seen: dict[tuple[str, str, str], None] = {}
    for example in examples:
        if example.source == example.target:
            continue
        alignment = align(example.source, example.target or [])
        for change in alignment.changes:
            if change.op is Op.MOVE or change.site in alignment.tangled:
                continue
            key = table_key(example.source, change.site, change.op)
            value = table_value(example.source, change.site, change.text)
            if key != value and all(is_word(word) or is_punctuation(word) for word in f"{key} {value}".split()):
                seen[key, value, example.document] = None
    pairs = Counter((key, value) for key, value, _ in seen)
    endings: Counter[str] = Counter()
    slips: Counter[str] = Counter()
    for (key, value), count in pairs.most_common():
        tables.corrections.setdefault(key, {})[value] = count
        if is_word(key) and is_word(value) and similarity(key, value) >= 0.6:
            endings.update({ending: count for ending in [ending_change(key, value.lower())] if ending})
            if key not in tables.vocabulary:
                slips.update(letter_changes(key, value.lower()))
    tables.corrections = dict(sorted(tables.corrections.items()))
    tables.endings = {change: count for change, count in endings.most_common() if count >= LEAST_USES}
    tables.slips = {change: count for change, count in slips.most_common() if count >= LEAST_USES}
    used: Counter[str] = Counter()
    for source in {tuple(word.lower() for word in example.source) for example in examples}:
        used.update([*source, *map(" ".join, pairwise(source))])
        used[GAP] += len(source)
    tables.occurrences = {key: used[key] for key in tables.corrections}

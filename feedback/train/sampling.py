"""Draws training batches. A batch depends only on the seed and its number, so a run resumes exactly."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random

from feedback.choices import STYLES
from feedback.correct.builtin.changes import Change, Op, apply_changes
from feedback.encoder.pieces import gap_site, word_site
from feedback.encoder.tags import NONE, TAGS
from feedback.lexicon.lookup import Lexicon
from feedback.lexicon.pairs import Pair
from feedback.train.alignment import align
from feedback.train.examples import Example, Examples
from feedback.train.noise import ErrorMaker

BATCH_WORDS = 300
NATIVE_KEPT, UNCHANGED_KEPT = 0.15, 0.6
PARTLY_CORRECTED = 0.25
SHORT_SENTENCE, LONGEST_DRILL = 9, 14
VOCABULARY_SHARE = 0.02
"""The share of batches that go to the languages without correction."""
OWN_MARKING = ("de",)
"""MultiGED's labels ignore punctuation in these languages, so they cannot be derived from corrections."""


@dataclass(frozen=True)
class Lesson:
    """A sentence with everything that the heads should say about it."""

    words: list[str]
    answers: dict[int, Change] | None
    """The change at each site that needs one; None where only `marks` are known."""
    marks: list[bool] | None
    tags: dict[int, dict[str, str]]
    """By word. A tag that is left out is unknown."""
    held_out: frozenset[Pair]
    """The word pairs that this very example added to the tables."""


@dataclass(frozen=True)
class Batch:
    language: str
    style: str
    lessons: list[Lesson]


@dataclass
class Source:
    """Examples of one language and style that are drawn, pass after pass, in shuffled order."""

    language: str
    examples: list[Example]
    generated: bool = False
    share: float = 0.0
    drills_agreement: bool = False

    def __post_init__(self) -> None:
        self.words = sum(len(example.source) for example in self.examples)


def language_sources(code: str, examples: Examples) -> list[Source]:
    """A language's sources, whose shares add up to the square root of its amount of text."""
    random = Random(code)

    def thinned(items: list[Example]) -> list[Example]:
        def chance(item: Example) -> float:
            return (NATIVE_KEPT if item.native else 1) * (UNCHANGED_KEPT if item.source == item.target else 1)

        return [item for item in items if random.random() < chance(item)]

    minimal, fluent = (
        Source(code, thinned([item for item in examples.corrected if item.style == style])) for style in STYLES
    )
    marked = Source(code, examples.marked)
    treebank = Source(code, examples.treebank, generated=True)
    correct = [item.target for item in minimal.examples + fluent.examples if item.target]
    correct += [item.source for item in examples.marked if not any(item.marks or [])]
    # Short sentences are what beginners write, and each error in them costs the encoder few words.
    short = [words for words in correct if len(words) > 3 and random.random() < SHORT_SENTENCE / len(words)]
    learners = Source(code, [Example(words, words) for words in short], generated=True)
    # Real corrections count in full; text for generated errors counts for more where they are scarce.
    minimal.share, fluent.share, marked.share = minimal.words, fluent.words * 0.5, marked.words * 0.5
    treebank.share = treebank.words * 0.8
    learners.share = min(1.5 * learners.words, 120_000)
    sources = [source for source in (minimal, fluent, marked, treebank, learners) if source.words >= BATCH_WORDS]
    total = sum(source.share for source in sources)
    for source in sources:
        source.share /= total**0.5
    return sources


def agreement_drill(code: str, examples: Examples, maker: ErrorMaker, share: float) -> Source:
    """Short correct sentences with a verb that agrees with its subject."""
    correct = {tuple(item.target or ()) for item in examples.corrected + examples.treebank}
    chosen = [list(words) for words in sorted(correct) if len(words) <= LONGEST_DRILL and maker.agreeing_verbs(words)]
    return Source(code, [Example(words, words) for words in chosen], True, share, drills_agreement=True)


class Sampler:
    def __init__(
        self, sources: list[Source], makers: dict[str, ErrorMaker], lexicons: dict[str, Lexicon], seed: int
    ) -> None:
        self._sources = sources
        self._makers = makers
        self._lexicons = lexicons
        self._seed = seed
        total = sum(source.share for source in sources)
        self._shares = [source.share / total for source in sources]
        self._drawn = [0] * len(sources)
        self._schedule: list[tuple[int, int]] = []
        self._passes = lru_cache(maxsize=2 * len(sources))(self._shuffled_pass)

    def batch(self, number: int) -> Batch:
        # The source that is furthest behind its share goes next, which keeps the mix even throughout.
        while len(self._schedule) <= number:
            due = min(range(len(self._sources)), key=lambda n: (self._drawn[n] + 0.5) / self._shares[n])
            self._schedule.append((due, self._drawn[due]))
            self._drawn[due] += 1
        which, turn = self._schedule[number]
        source = self._sources[which]
        passes, place = divmod(turn, max(source.words // BATCH_WORDS, 1))
        examples = self._passes(which, passes)[place]
        random = Random(f"{self._seed} {number}")
        lessons = [self._lesson(source, example, random, repeated=passes > 0) for example in examples]
        return Batch(source.language, examples[0].style, lessons)

    def _shuffled_pass(self, which: int, number: int) -> list[list[Example]]:
        examples = self._sources[which].examples
        shuffled = Random(f"{self._seed} {which} {number}").sample(examples, len(examples))
        batches: list[list[Example]] = [[] for _ in range(self._sources[which].words // BATCH_WORDS + 1)]
        ends = accumulate(len(example.source) for example in shuffled)
        for example, end in zip(shuffled, ends, strict=True):
            batches[end // BATCH_WORDS].append(example)
        return batches

    def _lesson(self, source: Source, example: Example, random: Random, repeated: bool) -> Lesson:
        words, target = example.source, example.target
        if target is None:
            return Lesson(words, None, example.marks, {}, frozenset(example.correct_pairs()))
        maker = self._makers.get(source.language)
        if maker and source.drills_agreement:
            words = maker.break_agreement(words, random) if random.random() < 0.65 else words
            words = maker.spoil(words, random, strength=0.3)
        elif maker and source.generated and random.random() < 0.85:
            words = maker.spoil(words, random)
        elif maker and not source.generated:
            if random.random() < PARTLY_CORRECTED:
                words = self._partly_corrected(source.language, words, target, random)
            if random.random() < (0.5 if repeated else 0.15):
                words = maker.spoil(words, random, strength=0.4)
        alignment = align(words, target)
        answers: dict[int, Change] = {}
        for change in alignment.changes:
            answers.setdefault(
                change.site, change._replace(op=Op.OTHER) if change.site in alignment.tangled else change
            )
        tags = {}
        for index, counterpart in alignment.counterpart.items() if example.tags else ():
            known = (example.tags or [])[counterpart]
            same = words[index].lower() == target[counterpart].lower()
            tags[index] = {name: known.get(name, NONE) for name in (TAGS if same else ["UPOS"]) if known}
        marks = example.marks if words == example.source else None
        if marks is None and source.language not in OWN_MARKING:
            marks = [word_site(index) in answers or gap_site(index) in answers for index in range(len(words))]
        return Lesson(words, answers, marks, tags, frozenset(example.correct_pairs()))

    def _partly_corrected(self, code: str, words: list[str], target: list[str], random: Random) -> list[str]:
        """The sentence as a later round sees it."""
        alignment = align(words, target)
        done = [
            change for change in alignment.changes if change.site not in alignment.tangled and random.random() < 0.5
        ]
        return [placed.word for placed in apply_changes(words, done, self._lexicons[code].in_usual_case)] or words

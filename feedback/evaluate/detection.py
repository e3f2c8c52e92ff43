"""MultiGED's task: label each token correct or incorrect. Its score, our detector's labels, and a baseline."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from feedback.correct.builtin.engine import BuiltinCorrector
from feedback.errors import GreenpenError
from feedback.evaluate.counts import Counts
from feedback.evaluate.detokenize import retokenize
from feedback.evaluate.formats import MarkedSentence
from feedback.languages import Language
from feedback.text.sentences import windows


def token_counts(truth: Sequence[MarkedSentence], found: Sequence[MarkedSentence]) -> Counts:
    for number, (expected, given) in enumerate(zip([*truth, None], [*found, None], strict=False), 1):
        if (expected and expected.tokens) != (given and given.tokens):
            raise GreenpenError(f"The two files differ in the tokens of sentence {number}: they must be the same.")
    pairs = Counter(pair for a, b in zip(truth, found, strict=True) for pair in zip(a.marks, b.marks, strict=True))
    return Counts(pairs[True, True], pairs[False, True], pairs[True, False])


def token_probabilities(
    builtin: BuiltinCorrector, sentences: Sequence[MarkedSentence], language: Language
) -> Iterator[list[float]]:
    """For each of a corpus's own tokens, the detector's probability of an error."""
    model = builtin.model(language)

    def detect(sentence: MarkedSentence) -> list[float]:
        words, owners = retokenize(sentence.tokens, language)
        probabilities = [0.0] * len(sentence.tokens)
        for window, owned in windows(len(words)):
            read = model.read(tuple(words[window]), "minimal").error_probabilities
            for index in owned:
                for token in owners[window.start + index]:
                    probabilities[token] = max(probabilities[token], read[index])
        return probabilities

    return builtin.pool.map(detect, sentences)


def marked_from(sentence: MarkedSentence, probabilities: Sequence[float], threshold: float) -> MarkedSentence:
    return MarkedSentence(sentence.tokens, tuple(probability >= threshold for probability in probabilities))


def detect(
    builtin: BuiltinCorrector, sentences: Sequence[MarkedSentence], language: Language
) -> Iterator[MarkedSentence]:
    threshold = builtin.calibration[language.code].flag
    for sentence, probabilities in zip(sentences, token_probabilities(builtin, sentences, language), strict=True):
        yield marked_from(sentence, probabilities, threshold)


class NaiveBayes:
    """EliCoDe's baseline: multinomial Naive Bayes over token counts, with add-one smoothing."""

    def __init__(self, training: Sequence[MarkedSentence]) -> None:
        self._counts = {wrong: Counter[str]() for wrong in (False, True)}
        for sentence in training:
            for token, wrong in zip(sentence.tokens, sentence.marks, strict=True):
                self._counts[wrong][token] += 1
        self._totals = {wrong: counts.total() for wrong, counts in self._counts.items()}
        self._vocabulary = self._counts[False].keys() | self._counts[True].keys()

    def mark(self, sentence: MarkedSentence) -> MarkedSentence:
        marks = (self._log_joint(token, True) > self._log_joint(token, False) for token in sentence.tokens)
        return MarkedSentence(sentence.tokens, tuple(marks))

    def _log_joint(self, token: str, wrong: bool) -> float:
        total = self._totals[wrong]
        prior = math.log(total) if total else -math.inf
        if token not in self._vocabulary:
            return prior
        return prior + math.log((self._counts[wrong][token] + 1) / (total + len(self._vocabulary)))

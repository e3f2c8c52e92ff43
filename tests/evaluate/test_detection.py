import json

import pytest

from feedback import GreenpenError
from feedback.evaluate.counts import Counts
from feedback.evaluate.detection import NaiveBayes, token_counts
from feedback.evaluate.formats import MarkedSentence


def marked(text):
    words = text.split()
    return MarkedSentence(tuple(word.strip("*") for word in words), tuple(word.startswith("*") for word in words))


def test_counts_tokens():
    assert token_counts([marked("*a *b *c d e")], [marked("*a b c *d e")]) == Counts(tp=1, fp=1, fn=2)


@pytest.mark.parametrize("found", [[marked("a x")], [], [marked("a b"), marked("c")]])
def test_other_tokens_are_refused(found):
    with pytest.raises(GreenpenError, match="differ in the tokens"):
        token_counts([marked("a b")], found)


def test_naive_bayes_agrees_with_scikit_learn():
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    training = [marked("I *has a *freind"), marked("she has a *freind"), marked("*a *freind *has *teh *teh *teh cat")]
    tokens, marks = (
        [item for sentence in training for item in getattr(sentence, name)] for name in ("tokens", "marks")
    )
    counter = CountVectorizer(analyzer=lambda token: [token]).fit(tokens)
    asked = marked("I has a freind teh cat unseen")
    expected = MultinomialNB().fit(counter.transform(tokens), marks).predict(counter.transform(asked.tokens))
    assert NaiveBayes(training).mark(asked).marks == tuple(expected)
    assert set(expected) == {True, False}


def test_the_detector_and_the_baseline_are_scored(greenpen, tiny_data):
    dev, train = (tiny_data / "detection" / f"en-fce.{split}.tsv.gz" for split in ("dev", "train"))
    for system in ([], ["--naive-bayes", train]):
        assert (
            json.loads(greenpen("evaluate", "detection", dev, "--lang", "en", "--json", *system).out)["tokens"]["f0.5"]
            > 80
        )

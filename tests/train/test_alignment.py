import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedback.correct.builtin.changes import Op, apply_changes
from feedback.train.alignment import align


@pytest.mark.parametrize(
    ("source", "target", "changes"),
    [
        ("she go school", "she goes to school", [("go", Op.REPLACE, "goes"), ("school", Op.INSERT, "to")]),
        ("die Haus Tür", "die Haustür", [("Haus", Op.JOIN, "Haustür")]),
        ("in dem Haus", "im Haus", [("in", Op.JOIN, "im")]),
        ("insteadof it", "instead of it", [("insteadof", Op.REPLACE, "instead of")]),
        ("weil ich kann nicht kommen", "weil ich nicht kommen kann", [("kann", Op.MOVE, "")]),
        ("Dog barks", "The dog barks", [("Dog", Op.INSERT, "The")]),
        ("I ran , it rained", "I ran . It rained", [(",", Op.REPLACE, ".")]),
    ],
)
def test_labels(source, target, changes):
    words = source.split()
    assert [(words[item.position], item.op, item.text) for item in align(words, target.split()).changes] == changes


def test_a_rewrite_is_tangled_and_a_row_of_misspellings_is_not():
    assert align(["it", "is", "more", "or", "less", "easy"], ["it", "is", "pretty", "easy"]).tangled
    assert not align(["teh", "bigg", "dogg"], ["the", "big", "dog"]).tangled


WORDS = st.lists(st.sampled_from(["a", "an", "house", "boat", "houseboat", "go", ","]), min_size=1, max_size=9)


@given(WORDS, WORDS)
def test_the_changes_bring_the_targets_words(source, target):
    alignment = align(source, target)
    result = [placed.word for placed in apply_changes(source, alignment.changes, str.lower)]
    if all(change.op is not Op.MOVE for change in alignment.changes):
        assert result == target
    assert len(result) == len(target)

from hypothesis import given
from hypothesis import strategies as st

from feedback.edits import Annotated, errant_spans, independent_spans


def changes(source, target):
    source, target = source.split(), target.split()
    spans = errant_spans(Annotated.of(source, str.lower), Annotated.of(target, str.lower))
    return [
        (" ".join(source[span.start : span.end]), " ".join(target[span.new_start : span.new_end]))
        for span in independent_spans(spans, source, target)
    ]


def test_separate_errors_are_separate_edits():
    assert changes("she go to scool", "she goes to school") == [("go", "goes"), ("scool", "school")]


def test_a_long_move_is_one_edit():
    assert changes("weil ich kann heute nicht kommen", "weil ich heute nicht kommen kann") == [
        ("kann heute nicht kommen", "heute nicht kommen kann")
    ]


words = st.lists(st.sampled_from(["a", "b", "cat", "cats", "The", "the", ",", "."]), max_size=30)


@given(words, words, words)
def test_the_spans_turn_the_source_into_the_target(start, middle, other):
    source, target = [*middle, *start, *other], [*other, *start, *middle[1:]]
    spans = errant_spans(Annotated.of(source, str.lower), Annotated.of(target, str.lower))
    result = list(source)
    for span in reversed(independent_spans(spans, source, target)):
        result[span.start : span.end] = target[span.new_start : span.new_end]
    assert result == target

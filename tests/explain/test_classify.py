import pytest

from feedback.explain.wording import type_name


@pytest.mark.parametrize(
    ("text", "answer", "error_type", "name", "explanation"),
    [
        ("I have a freind.", "I have a friend.", "R:SPELL", "Spelling", "The word is spelt “friend” here."),
        ("He is teacher.", "He is a teacher.", "M:DET", "Missing article or determiner", "“a” is missing here."),
        ("We went to home.", "We went home.", "U:PREP", "Extra preposition", "“to” is not needed here."),
        ("Yes I do.", "Yes, I do.", "M:PUNCT", "Punctuation", "“,” is missing here."),
        (
            "It is on monday.",
            "It is on Monday.",
            "R:ORTH",
            "Capitals and spaces",
            "“Monday” needs a capital letter here.",
        ),
        ("I always am late.", "I am always late.", "R:WO", "Word order", "The words go in this order: “am always”."),
    ],
)
def test_names_and_explains(scripted, text, answer, error_type, name, explanation):
    (edit,) = scripted(text, answer).edits
    assert (edit.type, type_name(edit.type), edit.explanation) == (error_type, name, explanation)

import json
from itertools import pairwise

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from feedback import GreenpenError, Reviewer
from feedback.languages import LANGUAGES
from feedback.placing import Asked
from feedback.text.splicing import apply_edits


@pytest.mark.parametrize(
    ("lang", "text", "corrected"),
    [
        ("cs", "Včera jsem byl ve skole.", "Včera jsem byl ve škole."),
        ("de", "Ich wohne mit meine Schwester.", "Ich wohne mit meiner Schwester."),
        ("de", "Gestern ich habe Fußball gespielt.", "Gestern habe ich Fußball gespielt."),
        ("el", "Το πεδί παίζει στον κήπο.", "Το παιδί παίζει στον κήπο."),
        ("en", "She go to school.", "She goes to school."),
        ("en", "My parents was at home.", "My parents were at home."),
        ("en", "We occationaly eat out.", "We occasionally eat out."),
        ("es", "Tengo una casa muy bonito.", "Tengo una casa muy bonita."),
        ("et", "Ma arvan et ta tuleb homme.", "Ma arvan, et ta tuleb homme."),
        ("is", "Ég ætla að fara i skólann.", "Ég ætla að fara í skólann."),
        ("it", "Ho una macchina molto bello.", "Ho una macchina molto bella."),
        ("lv", "Es dzivoju Rīgā.", "Es dzīvoju Rīgā."),
        ("ru", "Я знаю что он придёт.", "Я знаю, что он придёт."),
        ("sl", "Moje živlenje je lepo.", "Moje življenje je lepo."),
        ("sv", "Jag har ett stor hus.", "Jag har ett stort hus."),
        ("uk", "Я знаю що він прийде.", "Я знаю, що він прийде."),
    ],
)
def test_mends_a_beginners_error_and_leaves_the_result_alone(reviewer, lang, text, corrected):
    review = reviewer.review(text)
    assert (review.language, review.corrected) == (lang, corrected)
    assert reviewer.review(corrected, lang).edits == ()


def test_json_has_the_documented_shape(reviewer):
    review = json.loads(reviewer.review("🎉 Ich wohne mit meine Schwester.", "de").to_json())
    assert list(review) == "text language style engine corrected edits flags words unchecked notices".split()  # noqa: SIM905
    (edit,) = review["edits"]
    assert 0.5 < edit.pop("confidence") <= 1
    assert "meiner" in edit.pop("explanation")
    assert (edit.pop("type"), edit.pop("topic")) == ("R:DET:FORM", "case")
    assert edit == {"start": 16, "end": 21, "original": "meine", "replacement": "meiner", "kind": "error"}


@pytest.mark.parametrize("text", ["", " \n\t", "12 + 3 🎉"])
def test_a_text_without_words_is_an_empty_review(text):
    review = Reviewer(model="no/model/is/loaded").review(text)
    assert (review.corrected, review.edits, review.flags, review.unchecked) == (text, (), (), ())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Hello", "xx"], "cannot correct the language 'xx': choose one of cs, de"),
        (["a " * 100_001], "over the limit of 200,000 characters"),
        (["PK\x03\x04\x00"], "binary"),
        (["Hello", "en", "poetic"], "choose minimal or fluency"),
        (["Wczoraj poszedłem do sklepu, żeby kupić chleb i mleko dla całej rodziny."], r"cannot correct \(pl\)"),
    ],
)
def test_bad_input_is_refused_with_its_cause(reviewer, arguments, message):
    with pytest.raises(GreenpenError, match=message):
        reviewer.review(*arguments)


def test_a_sentence_in_another_language_is_not_checked(reviewer):
    french = "Je voudrais acheter une nouvelle voiture pour mes parents."
    review = reviewer.review(f"My brother have tea. {french}", "en")
    assert review.corrected == f"My brother has tea. {french}"
    assert [review.text[part.start : part.end] for part in review.unchecked] == [french]


def test_a_sentence_of_two_thousand_words_is_checked_to_its_end(reviewer):
    text = "we went to the park and then we played with the dog and " * 167 + "we were happy becouse it was sunny"
    review = reviewer.review(text, "en")
    assert review.unchecked == ()
    assert "happy because it" in review.corrected
    assert regex.findall(r"\w+", review.corrected.lower()).count("park") == 167


def test_words_of_very_many_pieces_do_not_overflow_the_encoder(reviewer):
    text = " ".join(["xq7zk9vj2wq8xz5kj3"] * 85) + " is a freind."
    assert reviewer.review(text, "en").corrected.startswith(text[:-13])


def test_fluency_does_what_minimal_does_and_marks_the_rest_as_style(reviewer):
    text = (
        "In my opinion , peoples should to study for get more knowledges. Also the car is very useful thing in the "
        "life. I think that young people enjoys life more than the older people do it. It make a big affect to us."
    )
    minimal, fluency = reviewer.review(text, "en"), reviewer.review(text, "en", "fluency")
    assert {edit.kind for edit in minimal.edits} == {"error"}
    assert "style" in {edit.kind for edit in fluency.edits}
    for edit in minimal.edits:
        assert any(other.start <= edit.end and edit.start <= other.end for other in fluency.edits)


def test_a_doubt_without_a_correction_is_flagged(scripted):
    text = "My brother have two freinds."
    review = scripted(text, "My brother has two freinds.")
    assert [text[flag.start : flag.end] for flag in review.flags] == ["freinds"]


def test_a_text_in_capitals_is_corrected_in_capitals(reviewer):
    assert reviewer.review("MY BROTHER HAVE TEA IN LONDON.", "en").corrected == "MY BROTHER HAS TEA IN LONDON."


def test_a_hyphen_leaves_the_second_nouns_capital(reviewer):
    assert "Stelle" in reviewer.review("Ich suche eine Au-pair Stelle.", "de").corrected


def test_parts_add_up_to_the_whole(reviewer):
    text = "My brother have tea. We was late. It is beautifull."
    parts = list(reviewer.stream(Asked(text, LANGUAGES["en"], flags=False, level=None)))
    assert [text[part.start : part.end] for part in parts] == [
        "My brother have tea.",
        "We was late.",
        "It is beautifull.",
    ]
    assert tuple(edit for part in parts for edit in part.findings) == reviewer.review(text, "en").edits


def test_a_listed_word_is_not_respelt_or_doubted(reviewer):
    text = "My brother have a beautifull garden."
    review = reviewer.review(text, "en", known_words=["Beautifull", "have"])
    assert (review.corrected, review.flags) == ("My brother has a beautifull garden.", ())


FRAGMENTS = [
    "she go",
    "teh",
    "I",
    "a apple",
    "freind",
    "is is",
    " ",
    " ",
    " ",
    "\n",
    "\r\n",
    ".",
    ",",
    '"',
    "’",
    "e\u0301",
]
ANY_CHARACTER = st.characters(exclude_categories=["Cs"], exclude_characters="\0")


@settings(max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(ANY_CHARACTER, max_size=3), max_size=25).map("".join))
def test_edits_lie_in_the_text_and_reproduce_the_correction(reviewer, text):
    review = reviewer.review(text, "en", "fluency")
    assert apply_edits(text, review.edits) == review.corrected
    assert all(text[edit.start : edit.end] == edit.original != edit.replacement for edit in review.edits)
    assert all(edit.end <= following.start for edit, following in pairwise(review.edits))
    assert review.corrected.count("\n") == text.count("\n")

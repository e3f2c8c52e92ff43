import json

import pytest

from feedback import GreenpenError
from feedback.languages import ALL_LANGUAGES
from feedback.text.japanese import inflected_like
from feedback.text.splicing import apply_edits
from feedback.words.articles import repaired_article
from feedback.words.spots import Spot


@pytest.mark.parametrize(
    ("lang", "context", "hard", "easy"),
    [
        ("en", "The protracted talks ended in the morning.", "protracted", "morning"),
        ("de", "Die Gemütsbewegung des Kindes war groß.", "Gemütsbewegung", "Kindes"),
        ("ja", "友達を諫めることにした。", "諫める", "友達"),
        ("fr", "La maison est délabrée.", "délabrée", "maison"),
    ],
)
def test_a_rare_word_is_harder_than_an_everyday_one(reviewer, lang, context, hard, easy):
    harder, easier = (reviewer.word(context, word, lang, substitutes=False).complexity for word in (hard, easy))
    assert 0 < easier < harder < 1


@pytest.mark.parametrize(
    ("lang", "context", "target", "wanted", "never"),
    [
        ("en", "He purchased two cars.", "purchased", "bought", "sold buy purchase purchases"),
        ("en", "The water was frigid this morning.", "frigid", "cold", "warm hot"),
        ("en", "Prices will diminish next year.", "diminish", "decrease", "increase rise"),
        ("en", "Attendance is compulsory for all.", "compulsory", "mandatory", "voluntary optional"),
        ("en", "Residences are expensive here.", "Residences", "Houses", "houses House"),
        ("de", "Er wohnt in einem winzigen Zimmer.", "winzigen", "kleinen", "großen klein winzig"),
    ],
)
def test_offers_a_simpler_word_in_the_right_form_and_no_opposite(reviewer, lang, context, target, wanted, never):
    substitutes = reviewer.word(context, target, lang).substitutes
    assert wanted in substitutes[:3]
    assert not {target, *never.split()} & set(substitutes)


@pytest.mark.parametrize("target", ["big", "Zanzibar", "25", ","])
def test_nothing_simpler_is_an_answer(reviewer, target):
    assert reviewer.word("In Zanzibar, we saw 25 big dogs.", target, "en").substitutes == ()


def test_a_rude_word_is_never_offered(reviewer):
    for context, target in (("The dog left its excrement there.", "excrement"), ("He had to urinate.", "urinate")):
        assert not {"shit", "crap", "turd", "piss"} & set(reviewer.word(context, target, "en").substitutes)


def test_a_replacement_repairs_the_article(reviewer):
    text = "We met. They live in an enormous house."
    found = reviewer.word_at(text, text.index("enormous"), text.index(" house"), ALL_LANGUAGES["en"])
    assert {"We met. They live in a big house.", "We met. They live in a large house."} & {
        apply_edits(text, [substitute.change]) for substitute in found.substitutes
    }


@pytest.mark.parametrize(
    ("words", "article"),
    [("a hour", "an"), ("An useful", "A"), ("a unusual", "an"), ("an old", None), ("the big", None)],
)
def test_the_english_article_goes_by_sound(words, article):
    assert repaired_article(Spot(tuple(words.split()), 1, 2), "en", None) == article


@pytest.mark.parametrize(
    ("word", "original", "inflected"),
    [
        ("使う", "応用した", "使った"),
        ("選ぶ", "選択して", "選んで"),
        ("変える", "変更されて", "変えられて"),
        ("掲載", "載せない", "掲載しない"),
        ("長い", "長大な", "長い"),
        ("電車", "走った", None),
    ],
)
def test_a_japanese_substitute_takes_the_originals_endings(word, original, inflected):
    assert inflected_like(word, original) == inflected


def test_names_numbers_and_misspellings_are_not_hard_words(reviewer):
    text = "Mr Przybylski of Zanzibar made 4,096 protracted and beautifull speeches, zxqvw."
    review = reviewer.review(text, "en")
    assert [text[word.start : word.end] for word in review.words] == ["protracted"]
    assert reviewer.review(text, "en", level="C2").words == ()


def test_a_language_without_correction_gets_its_hard_words_and_says_so(reviewer):
    text = "Nous habitons dans une maison délabrée depuis que mon père travaille ici."
    review = reviewer.review(text, level="A2")
    assert (review.language, review.corrected) == ("fr", text)
    assert "délabrée" in [text[word.start : word.end] for word in review.words]
    assert "cannot correct French" in review.unchecked[0].reason


@pytest.mark.parametrize("context", ["", "It was late.", "They purchase it.", "He purchased it and she purchased it."])
def test_a_target_that_is_absent_or_there_twice_is_answered(reviewer, context):
    assert "bought" in reviewer.word(context, "purchased", "en").substitutes


def test_an_empty_target_is_refused(reviewer):
    with pytest.raises(GreenpenError, match="word or phrase"):
        reviewer.word("It was late.", " ", "en")


def test_a_chat_models_suggestions_are_merged_and_still_guarded(chat_server, reviewer, reviewer_with):
    suggestions = "Sure:\n1. paid for\n2. bought\n3. blorfed\n4. purchased\n5. fucked"
    chat_server.answer = lambda _, request: "5" if "Rate" in request["messages"][0]["content"] else suggestions
    asked = "He purchased two cars.", "purchased", "en"
    verdict = reviewer_with(server_url=chat_server.url).word(*asked)
    assert verdict.substitutes[0] == "bought"
    assert not {"blorfed", "purchased", "fucked"} & set(verdict.substitutes)
    assert verdict.complexity > reviewer.word(*asked).complexity
    chat_server.answer = lambda *_: 404
    alone = reviewer_with(server_url=chat_server.url).word(*asked)
    assert (alone.substitutes, "stood in" in alone.notice) == (reviewer.word(*asked).substitutes, True)


def test_the_command_keeps_other_fields_and_reads_mlsp_tsv(greenpen):
    line = {"id": 7, "context": "He purchased two cars.", "target": "purchased"}
    answer = json.loads(greenpen("words", "--lang", "en", given="\ufeff" + json.dumps(line) + "\r\n").out)
    assert (answer["id"], answer["substitutes"][0]) == (7, "bought")
    cells = greenpen("words", "--lang", "en", given="en_1\tenglish\tHe purchased two cars.\tpurchased\n").out.split(
        "\t"
    )
    assert (cells[0], float(cells[4]), cells[5].strip()) == ("en_1", answer["complexity"], "bought")


@pytest.mark.parametrize("bad", ["{", '{"context": "a"}', '{"context": "a", "target": ""}', "[]"])
def test_a_malformed_line_is_named_before_anything_is_printed(greenpen, bad):
    done = greenpen("words", "--lang", "en", given='{"context": "a b", "target": "b"}\n\n' + bad)
    assert (done.returncode, done.out, "Line 3" in done.err) == (1, "", True)

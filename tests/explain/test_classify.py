"""Types and explanations of given corrections, from the real tagger."""

import pytest

from feedback.edits import Span
from feedback.explain.catalogue import translator
from feedback.explain.classify import Label
from feedback.explain.diagnosis import Diagnoser, TaggerChoice
from feedback.explain.reasons import Reason, find_reason
from feedback.explain.tagging import TaggedWord
from feedback.explain.wording import explain
from feedback.languages import LANGUAGES
from feedback.text.tokens import words_of


@pytest.fixture(scope="module")
def diagnose(reviewer):
    """Takes a sentence with one edit written as `[old>new]`."""
    diagnoser = Diagnoser(reviewer.builtin, TaggerChoice())

    def diagnose(code, marked, explain_in="en"):
        language = LANGUAGES[code]
        texts = marked.replace("[", ">").replace("]", ">").split(">")
        before, old, new, after = (words_of(text, language) for text in texts)
        span = Span(len(before), len(before + old), len(before), len(before + new))
        ((label, reason),) = diagnoser.diagnose(before + old + after, before + new + after, [span], language)
        return *label, explain(label.topic, reason, texts[1], texts[2], translator(explain_in))

    return diagnose


@pytest.mark.parametrize(
    ("code", "marked", "error_type", "topic", "says"),
    [
        ("en", "She [go>goes] to school.", "R:VERB:SVA", "agreement", "its subject, “She”"),
        ("en", "The list of names [are>is] long.", "R:VERB:SVA", "agreement", "match its subject: “is”"),
        ("en", "Last year we [go>went] to Rome.", "R:VERB:TENSE", "tense", "past tense"),
        ("en", "He can [swims>swim] well.", "R:VERB:FORM", "verb_form", "After “can”"),
        ("en", "I have two [dog>dogs].", "R:NOUN:NUM", "number", "plural"),
        ("en", "They have three [childs>children].", "R:NOUN:INFL", "word_form", "another form"),
        ("en", "I ate [a>an] apple.", "R:DET", "article", "vowel sound"),
        ("en", "It is [>the] best day.", "M:DET", "article", "“day” needs an article"),
        ("en", "I am interested [for>in] art.", "R:PREP", "preposition", "“in”, not “for”"),
        ("en", "We left [becouse>because] of the rain.", "R:SPELL", "spelling", "spelt “because”"),
        ("en", "It is my [fathers>father's] car.", "R:NOUN:POSS", "apostrophe", "apostrophe"),
        ("en", "I like [foot ball>football].", "R:ORTH", "compounds", "as one word"),
        ("en", "She sings [beautiful>beautifully].", "R:MORPH", "word_form", "another form"),
        ("de", "Ich wohne mit [meine>meiner] Schwester.", "R:DET:FORM", "case", "After “mit”, use the dative"),
        ("de", "[Die>Das] Haus ist groß.", "R:DET:FORM", "gender", "“Haus” is neuter"),
        ("de", "Wir haben eine [wohnung>Wohnung].", "R:ORTH", "capitals", "Nouns start with"),
        ("de", "Gestern [ich habe>habe ich] gespielt.", "R:WO", "word_order", "comes second"),
        ("de", "Ich gehe, weil das [ist gesund>gesund ist].", "R:WO", "word_order", "After “weil”"),
        ("de", "Hier kann [mann>man] essen.", "R:OTHER", "word_choice", "Write “man”"),
        ("cs", "Byl jsem ve [skole>škole].", "R:SPELL", "diacritics", "marks on the letters"),
        ("es", "Ella tiene una casa [blanco>blanca].", "R:ADJ:FORM", "gender", "“casa” is feminine"),
        ("uk", "Я знаю[>,] що він прийде.", "M:PUNCT", "comma", "before “що”"),
        ("ru", "Я живу в [Москва>Москве].", "R:NOUN:FORM", "case", "After “в”"),
    ],
)
def test_names_and_explains(diagnose, code, marked, error_type, topic, says):
    found_type, found_topic, explanation = diagnose(code, marked)
    assert (found_type, found_topic) == (error_type, topic)
    assert says in explanation


def test_explains_in_the_learners_language(diagnose):
    assert diagnose("de", "Ich wohne mit [meine>meiner] Schwester.", "uk")[2].startswith(
        "Після «mit» тут потрібен давальний"
    )


def test_an_unsure_tag_is_not_stated():
    def reason(unsure):
        word = TaggedWord("der", "der", {"UPOS": "DET", "Case": "Dat"}, frozenset(unsure))
        return find_reason(Label("R:DET:FORM", "case"), [word], [word], Span(0, 1, 0, 1), LANGUAGES["de"])

    assert (reason([]), reason(["Case"])) == (Reason("case", value="Dat"), Reason())


def test_braces_in_a_learners_words_stay_text():
    assert "{new}" in explain("word_choice", Reason(), "{new}", "x", translator("de"))

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from feedback.languages import LANGUAGES
from feedback.text.tokens import tokenize, words_of


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("en", "It’s a well-known o\ufb03ce…", ["It's", "a", "well-known", "office", "..."]),
        ("de", "Haus\u00adaufgaben, mu\u0308de", ["Hausaufgaben", ",", "müde"]),
        ("ru", "моя\u0301 мои\u0306", ["моя", "мой"]),
        ("uk", "сімʼя сім’я", ["сім'я", "сім'я"]),
        ("it", "un po’ dell'anno", ["un", "po'", "dell'", "anno"]),
        ("it", "dice 'ciao' e va", ["dice", "'", "ciao", "'", "e", "va"]),
    ],
)
def test_the_view_is_normalised(lang, text, words):
    assert words_of(text, LANGUAGES[lang]) == words


@pytest.mark.parametrize(
    "thing",
    [
        "https://a.org/teh?Q=a",
        "jo.ann@a.org",
        "3.14",
        "12th",
        "B2",
        "1,000",
        "👩‍🍳",
        "🇱🇻",
        "<b>",
        "@jo",
        "notes.txt",
        ":-)",
    ],
)
def test_is_one_protected_token(thing):
    tokens = tokenize(f"See {thing} now.", LANGUAGES["en"])
    assert [token.view for token in tokens if token.protected] == [thing]


@given(st.text(), st.sampled_from(["en", "it"]))
def test_only_spaces_and_invisible_characters_lie_between_tokens(text, lang):
    done = 0
    for token in tokenize(text, LANGUAGES[lang]):
        assert regex.fullmatch(r"[\s\p{Cf}]*", text[done : token.start])
        assert done <= token.start < token.end
        assert token.view
        done = token.end
    assert regex.fullmatch(r"[\s\p{Cf}]*", text[done:])

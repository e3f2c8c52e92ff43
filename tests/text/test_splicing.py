import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from feedback.languages import LANGUAGES
from feedback.text.splicing import apply_edits, splice
from feedback.text.tokens import tokenize, words_of


def spliced(text, start, end, new, lang="en"):
    language = LANGUAGES[lang]
    return apply_edits(text, [splice(text, tokenize(text, language), start, end, new, language)])


@pytest.mark.parametrize(
    ("text", "start", "end", "new", "result"),
    [
        ("a  go\u00a0b", 1, 2, "goes", "a  goes\u00a0b"),
        ("able come", 1, 1, "to", "able to come"),
        ("yes I do", 1, 1, ",", "yes, I do"),
        ("I want.", 2, 2, "it", "I want it."),
        ("I want", 2, 2, "it", "I want it"),
        ('say "dog runs"', 2, 2, "the", 'say "the dog runs"'),
        ('a "big dog" runs', 4, 4, "too", 'a "big dog too" runs'),
        ("go to home", 1, 2, "", "go home"),
        ("go to\nhome", 1, 2, "", "go\nhome"),
        ("go\nto home", 1, 2, "", "go\nhome"),
        ("I like it.", 2, 3, "", "I like."),
        ("one, two", 1, 2, "", "one two"),
        ("one,two", 1, 2, "", "one two"),
        ("one, two", 1, 2, "and", "one and two"),
        ("one and two", 1, 2, ",", "one, two"),
        ("Moscow - a city", 1, 2, "—", "Moscow — a city"),
        ("so mu\u0308de ist\ner heute", 1, 4, "er ist müde", "so er ist\nmu\u0308de heute"),
        ("It’s my aunts bike", 2, 3, "aunt's", "It’s my aunt’s bike"),
    ],
)
def test_spacing(text, start, end, new, result):
    assert spliced(text, start, end, new.split()) == result


def test_elision_takes_and_gives_back_the_space():
    assert spliced("con la amica", 1, 2, ["l'"], "it") == "con l'amica"
    assert spliced("con l'ragazza", 1, 2, ["la"], "it") == "con la ragazza"


WORDS = st.sampled_from(["cat", "dog", ",", "!", '"', "("])


@given(
    st.lists(st.tuples(WORDS, st.sampled_from(["", " ", "  ", "\n"])), min_size=1),
    st.lists(WORDS, max_size=3),
    st.data(),
)
def test_the_result_has_the_new_words_and_the_old_line_breaks(pairs, new, data):
    text = "".join(word + space for word, space in pairs)
    words = words_of(text, LANGUAGES["en"])
    start = data.draw(st.integers(0, len(words)))
    end = data.draw(st.integers(start, len(words)))
    assume(new or start < end)
    result = spliced(text, start, end, new)
    assert words_of(result, LANGUAGES["en"]) == [*words[:start], *new, *words[end:]]
    assert result.count("\n") == text.count("\n")

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedback.languages import LANGUAGES
from feedback.text.sentences import LONGEST_SENTENCE, split_sentences
from feedback.text.tokens import tokenize


def split(text, lang="en"):
    return split_sentences(text, LANGUAGES[lang], {"the", "to", "zum", "am"}.__contains__)


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "I ran. |She walked! |Why?"),
        ("en", "We walked to the\nStation Hotel. |It rained."),
        ("en", "My Summer\n|I stayed at home."),
        ("en", "Dear Tom,\n|Thank you for your letter."),
        ("de", "Am 3. Mai kommt Dr. Lang, z. B. mit dem Zug. |Gut."),
        ("de", "Wir kommen am\n3. Mai nach Hause."),
        ("et", "Ta sündis 5. mail Tartus. |Ta on õpetaja."),
        ("el", "Πού είσαι; |Είμαι εδώ."),
    ],
)
def test_splits_at_the_bars(lang, marked):
    text = marked.replace("|", "")
    found = [text[item.tokens[0].start : item.tokens[-1].end] for item in split(text, lang)]
    assert found == [part.strip() for part in marked.split("|")]


def test_emoji_neither_start_a_sentence_nor_want_a_stop_after_them():
    (item,) = split("🎉🇱🇻 We won 🎉")
    assert (item.words, item.needs_stop) == (("We", "won", "🎉"), False)


def test_list_items_need_no_capital_or_stop():
    _, item = split("We need:\n- two eggs")
    assert (item.words, item.needs_capital, item.needs_stop) == (("two", "eggs"), False, False)


@given(st.lists(st.sampled_from(["word ", "word " * 70, "Yes. ", '"', "(", "\n", "\n\n", "€", "\u00a0"])).map("".join))
def test_every_token_is_owned_by_one_sentence_of_bounded_length(text):
    sentences = split(text)
    assert [item.tokens[index] for item in sentences for index in item.owned] == tokenize(text, LANGUAGES["en"])
    assert all(len(item.words) <= LONGEST_SENTENCE for item in sentences)

"""The guard, behind a corrector that says whatever the test needs."""

import pytest


@pytest.mark.parametrize(
    ("lang", "text", "answer"),
    [
        ("de", "Ich kann heute nicht kommen.", "Ich kann heute kommen."),
        ("de", "Ich kann morgen kommen.", "Ich morgen kommen."),
        ("de", "Ich habe ein Auto.", "Ich habe kein Auto."),
        ("en", "I can swim.", "I can't swim."),
        ("en", "It is possible.", "It is impossible."),
        ("cs", "Dnes nemám čas.", "Dnes mám čas."),
        ("en", "I met Ieva today.", "I met Eva today."),
        ("en", "I have 12 cats.", "I have twelve cats."),
        ("en", "I have two dogs.", "I have three dogs."),
        ("en", "See www.teh.org now.", "See www.the.org now."),
        ("en", "It was fun 🎉 today.", "It was fun today."),
        ("en", "She said “labdien” to me.", "She said “laden” to me."),
        ("en", "She said “hello” to me.", 'She said "hello" to me.'),
        ("en", "It is (very good.", "It is very good."),
        ("en", "My Summer Holiday", "My Summer Holiday."),
        ("en", "- milk and eggs", "Milk and eggs."),
        ("ru", "Я купил новый iPhone вчера.", "Я купил новый айфон вчера."),
    ],
)
def test_refuses(scripted, lang, text, answer):
    assert scripted(text, answer, lang).corrected == text


@pytest.mark.parametrize(
    ("lang", "text", "answer"),
    [
        ("de", "Ich habe kein Zeit.", "Ich habe keine Zeit."),
        ("de", "Ich komme nict.", "Ich komme nicht."),
        ("de", "Er sagt, dass er kann nicht kommen.", "Er sagt, dass er nicht kommen kann."),
        ("en", "I dont know.", "I don't know."),
        ("en", "It is is good.", "It is good."),
        ("en", "I live in london.", "I live in London."),
        ("en", "This is Ieva bike.", "This is Ieva's bike."),
        ("en", "I like my new school", "I like my new school."),
        ("cs", "Bydlím v Praha.", "Bydlím v Praze."),
        ("ru", "Я незнаю его.", "Я не знаю его."),
    ],
)
def test_allows(scripted, lang, text, answer):
    assert scripted(text, answer, lang).corrected == answer


def test_keeps_the_safe_edits_of_an_unsafe_answer(scripted):
    assert scripted("She like tea but not milk.", "She likes tea but milk.").corrected == "She likes tea but not milk."

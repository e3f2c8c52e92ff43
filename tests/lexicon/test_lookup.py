import pytest

from feedback.languages import LANGUAGES


@pytest.fixture
def lexicon(reviewer):
    return lambda code: reviewer.builtin.model(LANGUAGES[code]).lexicon


def test_a_common_misspelling_is_frequent_but_not_known(lexicon):
    entry = lexicon("en").entry("recieve")
    assert entry.zipf > 2
    assert not entry.known


def test_case_folded_keys_never_come_out(lexicon):
    assert "größer" in lexicon("de").twins("grosser", 5)
    assert lexicon("el").entry("της").zipf > 6
    assert lexicon("el").entry("τησ").zipf == 0


def test_finds_forms_compounds_and_look_alikes(lexicon):
    assert {"went", "goes"} <= set(lexicon("en").forms("go", 20))
    assert lexicon("de").entry("Katzenlampe").compound
    assert "necessary" in lexicon("en").look_alikes("nesesery", 5)

import pytest

from feedback.languages import LANGUAGES
from feedback.placing import Asked
from feedback.practice.attempts import judge_attempt
from feedback.practice.summary import summarise
from feedback.text.splicing import Splice

ENGLISH = LANGUAGES["en"]


@pytest.mark.parametrize(
    ("attempt", "outcomes"),
    [
        ("has", {"fixed"}),
        ("had", {"fixed"}),
        ("have", {"not_yet"}),
        ("having", {"not_yet"}),
        ("hass", {"not_yet", "unsure"}),
        ("", {"not_yet", "unsure"}),
        ("never has", {"not_yet", "unsure"}),
    ],
)
def test_judges_a_try_at_one_spot_whatever_else_is_wrong(reviewer, attempt, outcomes):
    text = "Hello. My brother have a beautifull garden."
    start, end = text.index("have"), text.index(" a ")
    assert judge_attempt(reviewer, text, Splice(start, end, "has"), Splice(start, end, attempt), ENGLISH) in outcomes


def test_the_summary_counts_mended_errors_once_and_practises_one_error_at_a_time(reviewer):
    earlier = ["My brother have a beautifull garden.", "We stayed at home becouse it was raining."]
    text = "My brother has a beautifull garden. We stayed at home because it was raining."
    summary = summarise(reviewer, Asked(text, ENGLISH), earlier)
    assert [(kind.topic, kind.count) for kind in summary.kinds] == [("spelling", 2), ("agreement", 1)]
    assert "My brother has a beautifull garden." in [own.before + own.wrong + own.after for own in summary.exercises]


def test_a_sentence_that_is_still_in_doubt_is_not_practised(reviewer):
    text = "Becouse of that he us the of very going much to the was."
    summary = summarise(reviewer, Asked(text, ENGLISH), [])
    assert (bool(summary.kinds), summary.exercises) == (True, [])

import json

import pytest
from sklearn.metrics import r2_score

from feedback.evaluate.word_formats import WordItem
from feedback.evaluate.words import complexity_scores, substitute_scores


def test_complexity_scores():
    gold, found = [0.1, 0.2, 0.4, 0.9], [0.2, 0.1, 0.5, 0.6]
    scores = complexity_scores(gold, found)
    assert (scores["spearman"], scores["r2"]) == (0.8, pytest.approx(r2_score(gold, found), abs=1e-4))
    assert complexity_scores(gold, [0.3] * 4)["pearson"] == 0


def test_substitute_scores_on_an_example_worked_out_by_the_definitions():
    gold = [
        WordItem("", "commence", substitutes=("commence",) * 5 + ("start", "start", "begin")),
        WordItem("", "huge", substitutes=("big", "large")),
    ]
    scores = substitute_scores(gold, [["commence", "begin", "go", "start"], ["large"]])
    assert [scores[f"acc@{k}@top1"] for k in (1, 2, 3)] == [0.5, 0.5, 1]
    assert scores["map@3"] == pytest.approx(((1 + 2 / 3) / 3 + 1 / 3) / 2, abs=1e-4)
    assert scores["potential@1"] == 1


def test_the_command_scores_an_output_and_the_frequency_baseline(greenpen, tmp_path):
    rows = [("the", 0.0, "a"), ("house", 0.2, "home"), ("protracted", 0.8, "long")]
    gold = tmp_path / "gold.tsv"
    gold.write_text(
        "".join(f"id\tenglish\tThe protracted house.\t{word}\t{score}\t{own}\n" for word, score, own in rows)
    )

    def scores(*options):
        return json.loads(greenpen("evaluate", "words", gold, "--lang", "en", "--json", *options).out)

    perfect, baseline = scores("--output", gold), scores("--frequency", gold)
    assert (perfect["complexity"]["pearson"], perfect["substitutes"]["acc@1@top1"]) == (1, 1)
    assert (baseline["complexity"]["spearman"], "substitutes" in baseline) == (1, False)

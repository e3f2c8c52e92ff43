"""Each score is held to its reference implementation."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from feedback.cli.main import main
from feedback.evaluate.counts import Counts

TEXTS = {
    "source": ["She go to school every days .", "I like apple and it are good .", "This is fine .", "We was there ."],
    "first": [
        "She goes to school every day .",
        "I like apples and they are good .",
        "This is fine .",
        "We were there .",
    ],
    "second": [
        "She went to school every day .",
        "I like the apple and it is good .",
        "This is fine .",
        "I was there .",
    ],
    "output": [
        "She goes to a school every days .",
        "I like apple and it is good .",
        "This was fine .",
        "I was there .",
    ],
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in TEXTS.items():
        Path(f"{name}.txt").write_text("\n".join(lines) + "\n")
    return "source.txt --reference first.txt --reference second.txt"


def run(arguments):
    return CliRunner().invoke(main, f"evaluate correction --lang en --json {arguments}", catch_exceptions=False)


def evaluate(arguments):
    return json.loads(run(arguments).stdout)


def script(name, arguments):
    return subprocess.check_output([Path(sys.executable).parent / name, *arguments.split()], text=True)


def test_f_half_weighs_precision_twice():
    assert Counts(tp=2, fp=1, fn=2).f() == pytest.approx(0.625)


def test_errant_agrees_with_errant_compare(files):
    scores = evaluate(f"{files} --output output.txt --save output.m2 --save-references references.m2")
    tp, fp, fn, _, _, f = script("errant_compare", "-hyp output.m2 -ref references.m2").splitlines()[3].split()
    assert [scores["errant"][name] for name in ("tp", "fp", "fn")] == [int(tp), int(fp), int(fn)] == [3, 2, 2]
    assert scores["errant"]["f0.5"] == pytest.approx(100 * float(f))
    assert scores["left_alone"] == {"share": 0, "of": 1}


def test_gleu_agrees_with_the_gleu_command(files):
    expected = script("gleu", "-s source.txt -r first.txt second.txt -o output.txt --fix-seed").split()[1]
    assert evaluate(f"{files} --output output.txt")["gleu"] == float(expected) > 0


def test_the_zero_edit_baseline_finds_nothing(files):
    scores = evaluate(f"{files} --baseline zero-edit")
    assert (scores["errant"]["tp"], scores["errant"]["f0.5"], scores["left_alone"]["share"]) == (0, 0, 100)
    assert "system:zero-edit" in scores["signature"]


def test_our_engine_is_scored_by_type(files):
    scores = evaluate(f"{files} --by-type")
    assert scores["by_type"]["R:VERB:SVA"]["tp"] >= 2
    assert sum(counts["tp"] for counts in scores["by_type"].values()) == scores["errant"]["tp"]


@pytest.mark.parametrize("ending", ["txt", "jsonl", "md", "m2"])
def test_a_saved_output_scores_the_same_in_every_format(files, ending):
    direct = evaluate(f"{files} --output output.txt --save saved.{ending}")
    assert evaluate(f"{files} --output saved.{ending}")["errant"] == direct["errant"]


def test_m2_carries_its_own_references(files):
    direct = evaluate(f"{files} --output output.txt --save-references gold.m2")
    assert evaluate("gold.m2 --output output.txt")["errant"] == direct["errant"]


def test_multigec_essays_are_matched_by_their_ids(files):
    Path("essays.md").write_text("### essay_id = a\nShe go.\n\nIt rain.\n\n### essay_id = b\nFine.\n")
    Path("mended.md").write_text("### essay_id = b\nFine.\n\n### essay_id = a\nShe goes.\n\nIt rains.\n")
    assert evaluate("essays.md --reference mended.md --output mended.md")["errant"]["tp"] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("source.txt --reference short.txt", "short.txt has 1 texts, but the source has 4"),
        ("source.txt", "lacks references"),
        ("broken.m2", "Sentence 1 of broken.m2 is malformed"),
        ("source.txt --reference first.txt --save first.txt", "one of the inputs"),
        ("source.txt --reference first.txt --tagger udpipe --udpipe-model short.txt", "not a UDPipe 1 model"),
    ],
)
def test_bad_files_are_named(files, arguments, message):
    Path("short.txt").write_text("One line.\n")
    Path("broken.m2").write_text("S a b\nA nonsense\n")
    assert message in run(arguments).stderr


def test_aligns_through_syntok_and_udpipe(files, tiny_data):
    from ufal import udpipe

    from feedback.evaluate.formats import read_lines

    reader, sentences, sentence = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences(), udpipe.Sentence()
    reader.setText("\n".join(read_lines(tiny_data / "treebanks" / "en.dev.conllu.gz")) + "\n")
    while reader.nextSentence(sentence):
        sentences.push_back(sentence)
        sentence = udpipe.Sentence()
    model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), "none", "iterations=1", "none")
    Path("tiny.udpipe").write_bytes(model)
    Path("wrong.txt").write_text("She like the dog.  He wants pen.\n")
    Path("right.txt").write_text("She likes the dog. He wants a pen.\n")
    scores = evaluate(
        "wrong.txt --reference right.txt --output right.txt --tagger udpipe --udpipe-model tiny.udpipe --by-type"
    )
    assert scores["errant"]["tp"] == 2
    assert scores["by_type"]["M:DET"]["tp"] == 1
    assert "tagger:udpipe" in scores["signature"]
    checked = CliRunner().invoke(main, "check wrong.txt --lang en --json --tagger udpipe --udpipe-model tiny.udpipe")
    # The tiny treebank has no features, so it cannot see the agreement that the built-in tagger does.
    edit = json.loads(checked.stdout)["edits"][0]
    assert (edit["replacement"], edit["topic"] == "agreement") == ("likes", False)

import json
import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from feedback.cli.main import main


def test_correct_returns_everything_else_as_it_came(greenpen):
    done = greenpen("correct", given="My Day\r\n\r\n  My brother have  tea. 🎉\r\n", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.out) == (0, "My Day\r\n\r\n  My brother has  tea. 🎉\r\n")


def test_correcting_does_not_wait_for_torch(greenpen):
    done = greenpen("correct", given="My brother have tea.", PYTHONPROFILEIMPORTTIME=1)
    assert (done.out, " errant\n" in done.err, " torch.nn\n" in done.err) == ("My brother has tea.", True, False)


def test_each_line_is_a_text_in_its_own_language(greenpen):
    done = greenpen("correct", "--lines", given="My brother have tea.\n\nIch wohne mit meine Schwester.\u2028Gut.")
    assert done.out == "My brother has tea.\n\nIch wohne mit meiner Schwester.\u2028Gut.\n"


def test_check_prints_places_and_explanations(greenpen, tmp_path):
    (tmp_path / "essay.txt").write_text("Hello.\nI have a freind.\n", encoding="utf-16")
    done = greenpen("check", tmp_path / "essay.txt", "--lang", "en")
    assert done.out.splitlines()[:2] == [
        "2:10  Spelling: The word is spelt “friend” here.",
        "    I have a [-freind-]{+friend+}.",
    ]
    assert done.out.endswith("Nothing more found.\n")


def test_empty_input_is_an_empty_review(greenpen):
    done = greenpen("check", "--json")
    assert (done.returncode, json.loads(done.out)["edits"]) == (0, [])


def test_an_unchecked_part_comes_back_whole_with_a_reason_and_a_status(greenpen):
    text = "My brother have tea.\nJe voudrais acheter une nouvelle voiture pour mes parents.\n"
    done = greenpen("correct", "--lang", "en", given=text)
    assert (done.returncode, done.out) == (3, text.replace("have tea", "has tea"))
    assert "Not checked at 2:1: This does not look like English" in done.err


def test_detect_labels_the_given_tokens(greenpen):
    done = greenpen("detect", "--lang", "en", given='I\nhave\na\nfreind\n.\n\nIt\tc\n\'s\tc\n\\"\nfine\n\\"\n.\n')
    assert done.out == 'I\tc\nhave\tc\na\tc\nfreind\ti\n.\tc\n\nIt\tc\n\'s\tc\n\\"\tc\nfine\tc\n\\"\tc\n.\tc\n\n'


@pytest.mark.parametrize(
    ("options", "given", "message"),
    [
        (["--lang", "pl"], "Bonjour", "cannot correct the language 'pl'"),
        (["--lang", "pl"], "", "cannot correct the language 'pl'"),
        ([], bytes(range(256)) * 4, "not a plain text file"),
        ([], "word " * 40_001, "over the limit of 200,000 characters"),
        (["--model", "nowhere"], "Hello", "nowhere holds no readable Greenpen model"),
    ],
    ids=["language", "language without text", "binary", "too long", "model"],
)
def test_bad_input_gets_one_sentence(greenpen, options, given, message):
    done = greenpen("correct", *options, given=given)
    assert (done.returncode, done.out) == (1, "")
    (line,) = done.err.splitlines()
    assert message in line


def test_download_prepares_what_doctor_reports(greenpen, tiny_model, tmp_path):
    assert "not prepared yet" in greenpen("doctor", "--model", tiny_model, GREENPEN_CACHE=tmp_path).out
    assert "ready to work offline" in greenpen("download", "--model", tiny_model, GREENPEN_CACHE=tmp_path).out
    report = greenpen("doctor", "--model", tiny_model, GREENPEN_CACHE=tmp_path).out
    assert "not prepared yet" not in report
    assert "Languages ready:       en\n" in report


def test_help_loads_no_heavy_library():
    code = "import sys, feedback.cli.main; print({'numpy', 'torch', 'gradio', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads a Linux launcher")
def test_the_shortcut_launches_greenpen(tmp_path, monkeypatch):
    monkeypatch.setattr("pyshortcuts.linux.get_homedir", lambda **_: str(tmp_path))
    assert CliRunner().invoke(main, ["shortcut"]).exit_code == 0
    launcher = (tmp_path / "Desktop" / "Greenpen.desktop").read_text()
    command = shlex.split(re.search("Exec=(.*)", launcher)[1])
    assert "greenpen, version" in subprocess.check_output([*command, "--version"], text=True, cwd=tmp_path)

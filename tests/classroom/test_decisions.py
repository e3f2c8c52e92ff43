import csv
import json
from pathlib import Path

import pytest

from feedback import GreenpenError
from feedback.classroom import decisions, marking
from feedback.classroom.saving import write_atomically
from feedback.classroom.statistics import exercises, kinds_of_error
from feedback.classroom.work import ClassWork, Essay, Mark
from feedback.text.spreadsheet import to_csv

FIRST_FORMAT = Path(__file__).with_name("version-1.greenpen")


@pytest.fixture
def work(reviewer):
    texts = {"Ana": "My brother have a beautifull garden.", "Ben": "Ben and Maria own a beautifull house."}
    work = ClassWork(essays=[Essay(id=name, name=name, file=name, text=text) for name, text in texts.items()])
    list(marking.mark_waiting(work, reviewer))
    return work


def shown(work):
    return [[mark.replacement for mark in decisions.shown(work, essay)] for essay in work.essays]


def test_class_wide_decisions_give_way_to_one_on_the_mark_itself(work):
    ana = work.essays[0]
    work.rejected_edits = [decisions.class_edit(ana, ana.marks[1])]
    assert shown(work) == [["has"], []]
    decisions.decide(ana, ana.marks[1], "accepted")
    assert shown(work) == [["has", "beautiful"], []]


def test_the_word_list_the_focus_and_the_cap(work, reviewer):
    work.change_settings({"focus": ["agreement"]})
    assert shown(work) == [["has"], []]
    work.change_settings({"focus": [], "cap": 1})
    work.approved_topics = ["agreement"]
    assert shown(work) == [["has"], ["beautiful"]]
    assert [(kind.topic, kind.pupils) for kind in kinds_of_error(work, reviewer)] == [("spelling", 2), ("agreement", 1)]
    work.known_words = ["Beautifull"]
    assert [kind.topic for kind in kinds_of_error(work, reviewer)] == ["agreement"]


def test_her_correction_replaces_the_models_and_outlasts_new_marking(work, reviewer):
    decisions.add_mark(work, work.essays[0], Mark(start=11, end=15, replacement="owns", topic="word_choice"))
    work.change_settings({"style": "fluency", "explain_in": "es"})
    assert len(list(marking.mark_waiting(work, reviewer))) == 2
    assert shown(work)[0] == ["owns", "beautiful"]


def test_marking_resumes_where_it_stopped(work, reviewer):
    work.change_settings({"explain_in": "de"})
    next(marking.mark_waiting(work, reviewer))
    assert [essay.name for essay in marking.mark_waiting(work, reviewer)] == ["Ben"]


def test_the_worksheet_has_no_names(work, reviewer):
    for essay in work.essays:
        essay.reviewed = True
    chosen = exercises(work, kinds_of_error(work, reviewer), reviewer)
    assert [example.mended for own in chosen.values() for example in own] == ["My brother has a beautiful garden."]


def test_a_class_saved_in_the_first_format_opens_whole():
    work = ClassWork.parse(FIRST_FORMAT.read_bytes(), "it")
    assert json.loads(work.to_bytes()) == json.loads(FIRST_FORMAT.read_bytes())
    assert shown(work) == [["has", None]]


def test_a_class_from_a_newer_release_is_refused():
    with pytest.raises(GreenpenError, match="newer Greenpen"):
        ClassWork.parse(b'{"format": "greenpen-class", "version": 2}', "it")


def test_a_full_disk_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "class", b"earlier")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(GreenpenError, match="No space left"):
        write_atomically(tmp_path / "class", b"later")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", '"=1'])
@pytest.mark.parametrize("separator", ",;")
def test_a_cell_never_becomes_a_formula(cell, separator):
    (cells,) = csv.reader([to_csv([["x", cell]]).decode("utf-8-sig")], delimiter=separator)
    assert not any(own.strip().startswith(("=", "+", "-", "@")) for own in cells)

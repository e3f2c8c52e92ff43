"""A whole class through `greenpen class`."""

import csv
import shutil

import docx
import pytest

from feedback.classroom.drafts import progress
from feedback.classroom.work import ClassWork


def saved(folder):
    work = ClassWork.parse((folder / "class.greenpen").read_bytes(), "the class")
    return work, {essay.name: essay for essay in work.essays}


@pytest.fixture(scope="module")
def marked(greenpen, class_zips, tmp_path_factory):
    out = tmp_path_factory.mktemp("marked")
    return greenpen("class", class_zips[0], "--out", out), out


def test_marks_what_it_can_and_names_the_rest(marked):
    done, out = marked
    assert (done.returncode, done.out.startswith("Marked 25 of 28 essays")) == (3, True)
    for cause in ("scan.pdf: no text found", "empty.txt: It is empty", "Zoe.txt seems to be in German, not English"):
        assert cause in done.err
        assert cause in (out / "report.html").read_text()
    assert "brother" not in done.err
    names = {path.name for path in (out / "pupils").iterdir()}
    assert len(names) == 50
    assert {"Xenia - essay.docx", "Yusuf - essay.html", "Jiří.docx", "Cem.docx"} <= names
    assert (out / "print-all.html").read_text().count("<article>") == 25


def test_the_report_and_the_worksheet_come_from_the_class(marked):
    _, out = marked
    rows = list(csv.reader((out / "report.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:3]] == [["Spelling", "24"], ["Subject and verb", "24"]]
    sheet, key = (
        " ".join(line.text for line in docx.Document(out / name).paragraphs)
        for name in ("worksheet.docx", "answer-key.docx")
    )
    assert ("My brother have a" in sheet, "has a" in sheet, "My brother has a" in key) == (True, False, True)


def test_a_rerun_keeps_her_decisions_and_the_files_that_she_edited(marked, greenpen, class_zips, tmp_path):
    out = shutil.copytree(marked[1], tmp_path / "out")
    work, essays = saved(out)
    essays["Ana"].marks[0].decision, essays["Ana"].note = "rejected", "Well done <b>Ana</b>!"
    (out / "class.greenpen").write_bytes(work.to_bytes())
    (out / "worksheet.docx").write_bytes(b"her own")
    done = greenpen("class", class_zips[0], "--out", out, "--depth", "name", "--explain-in", "de", "--cap", 1)
    work, essays = saved(out)
    assert (len(work.essays), essays["Ana"].marks[0].decision) == (28, "rejected")
    assert ((out / "worksheet.docx").read_bytes(), "worksheet (new 1).docx" in done.err) == (b"her own", True)
    page = (out / "pupils" / "Ana.html").read_text()
    assert (page.count("<label>"), "Rechtschreibung" in page, "Well done &lt;b&gt;" in page) == (1, True, True)
    assert "beautiful " not in page
    assert "because" not in page


def test_second_drafts_are_fixed_still_there_or_new(marked, greenpen, class_zips, tmp_path):
    done = greenpen("class", class_zips[1], "--out", tmp_path, "--drafts-of", marked[1] / "class.greenpen")
    work, essays = saved(tmp_path)

    def told(name):
        return [[mark.replacement for mark in marks] for marks in vars(progress(work, essays[name])).values()]

    assert done.returncode == 0
    assert told("Ana") == [["has"], ["beautiful", "because"], ["friends"]]
    assert told("Ben second try") == [[], ["has", "beautiful", "because"], []]
    assert told("essay") == [["goes"], [], []]
    assert "Still there: 2" in (tmp_path / "pupils" / "Ana.html").read_text()


def test_never_writes_among_the_essays_or_over_a_damaged_class(greenpen, tmp_path):
    (tmp_path / "Ana.txt").write_text("My brother have tea.")
    assert "choose another folder" in greenpen("class", tmp_path, "--out", tmp_path).err
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "class.greenpen").write_text('{"format": "greenpen-cl')
    assert "is damaged" in greenpen("class", tmp_path, "--out", tmp_path / "out").err
    assert (tmp_path / "out" / "class.greenpen").read_text() == '{"format": "greenpen-cl'

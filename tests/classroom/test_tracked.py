from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedback.classroom.exports.notes import Note
from feedback.classroom.exports.tracked import marked_docx
from feedback.classroom.work import Essay
from feedback.documents.reading import read_document
from feedback.documents.word import WordText
from feedback.text.splicing import apply_edits


def rejecting_all(content):
    """The text without the insertions, read without Greenpen's own reader."""
    paragraphs = docx.Document(BytesIO(content)).element.body.xpath(".//w:p")
    parts = ".//*[self::w:t or self::w:delText or self::w:tab][not(ancestor::w:ins)]"
    return "\n".join("".join(part.text or "\t" for part in paragraph.xpath(parts)) for paragraph in paragraphs)


@pytest.fixture(scope="module")
def formatted():
    document = docx.Document()
    paragraph = document.add_paragraph("My brother h")
    paragraph.add_run("ave a beautifull").bold = True
    paragraph.add_run(" garden\tand he it likes")
    document.save(file := BytesIO())
    text = WordText.of(file.getvalue()).text
    changes = [(11, 15, "has"), (18, 28, "beautiful"), (35, 35, ","), (43, 51, "likes it"), (51, 51, ".")]
    return Essay(id="", name="", file="", text=text, word_file=file.getvalue(), note="Good work."), changes


def test_changes_are_tracked_on_the_original_with_its_formatting(formatted, libreoffice):
    essay, changes = formatted
    content = marked_docx(essay, [Note(*change, "Title", f"Why <{number}>") for number, change in enumerate(changes)])
    document = docx.Document(BytesIO(content))
    assert document.element.body.xpath(".//w:ins/w:r[w:rPr/w:b]/w:t/text()") == ["beautiful"]
    assert {"Title: Why <0>", "Good work."} < {comment.text for comment in document.comments}
    corrected = "My brother has a beautiful garden,\tand he likes it."
    for opened in (content, libreoffice(content, "docx", "docx")):
        assert (rejecting_all(opened), read_document(opened, "a.docx")) == (essay.text, corrected)
    assert ZipFile(BytesIO(libreoffice(content, "docx", "odt"))).read("content.xml").count(b"<office:annotation ") == 6


def test_hints_are_comments_only(formatted):
    essay, _ = formatted
    document = docx.Document(BytesIO(marked_docx(essay, [Note(11, 15, None, "Subject and verb", "")])))
    assert (document.element.body.xpath(".//w:ins | .//w:del"), document.paragraphs[0].text) == ([], essay.text)


@st.composite
def texts_with_edits(draw):
    words = st.text("ab <&é🎉\t", max_size=4)
    lines = draw(st.lists(st.lists(st.tuples(words, words, words), max_size=4), min_size=1, max_size=3))
    text, notes = "", []
    for line in lines:
        text += "x"
        for kept, old, new in line:
            notes += [Note(len(text), len(text + old), new, "", "why")] if old != new else []
            text += old + (kept or "." * (not old))
        text += "\n"
    return text[:-1], notes


@settings(max_examples=40)
@given(texts_with_edits())
def test_rejecting_all_gives_the_original_and_accepting_all_the_correction(case):
    text, notes = case
    content = marked_docx(Essay(id="", name="", file="", text=text), notes)
    assert (rejecting_all(content), WordText.of(content).text) == (text, apply_edits(text, notes))


def test_an_edit_across_a_line_break_keeps_the_break():
    text, notes = "he it\nlikes", [Note(3, 11, "likes\nit", "", "why")]
    content = marked_docx(Essay(id="", name="", file="", text=text), notes)
    assert (rejecting_all(content), WordText.of(content).text) == (text, "he likes\nit")

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from pypdfium2 import PdfDocument

from feedback import GreenpenError
from feedback.documents.reading import read_document

ESSAY = (
    "My last holiday\n"
    "Last summer my family and I travelled to Málaga, which is a well-known town near the sea, and we stayed there "
    "in a beautifull hotel with an office for two weeks. My brother have a camera and he took many photographs of "
    "the old streets and of the markets in the morning.\n"
    "We stayed at home on Sunday becouse it was raining."
)
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture(scope="module")
def formats(libreoffice, word_file):
    own = word_file(ESSAY)
    files = {kind: libreoffice(own, "docx", kind) for kind in ("odt", "pdf", "rtf")}
    windows = ESSAY.replace("\n", "\r\n")
    return files | {
        "docx": own,
        "md": ESSAY.encode(),
        "cp1252.txt": windows.encode("cp1252"),
        "16.txt": windows.encode("utf-16"),
    }


@pytest.mark.parametrize("kind", ["docx", "odt", "pdf", "rtf", "md", "cp1252.txt", "16.txt"])
def test_every_format_gives_the_same_text_and_edits(formats, reviewer, kind):
    text = read_document(formats[kind], f"essay.{kind}")
    assert text.splitlines() == ESSAY.splitlines()
    edits = [[(edit.original, edit.replacement) for edit in reviewer.review(own, "en").edits] for own in (text, ESSAY)]
    assert edits[0] == edits[1] != []


def test_the_command_reads_a_piped_document(formats, greenpen):
    assert "on Sunday because it was" in greenpen("correct", given=formats["pdf"]).out


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf"])
def test_tables_and_tracked_insertions_are_read_and_deletions_and_comments_are_not(libreoffice, kind):
    document = docx.Document()
    paragraph = document.add_paragraph("I ")
    document.add_comment(paragraph.runs, "A remark.", "Teacher")
    for xml in (
        f'<w:del {WORD} w:id="1" w:author="A"><w:r><w:delText>goed</w:delText></w:r></w:del>',
        f'<w:ins {WORD} w:id="2" w:author="A"><w:r><w:t>went</w:t></w:r></w:ins>',
    ):
        paragraph._p.append(parse_xml(xml))
    paragraph.add_run(" home 🎉.")
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(file := BytesIO())
    content = file.getvalue() if kind == "docx" else libreoffice(file.getvalue(), "docx", kind)
    assert read_document(content, f"a.{kind}").replace("|", "").split() == [
        "I",
        "went",
        "home",
        "🎉.",
        "In",
        "a",
        "cell.",
    ]


def test_a_pdfs_hyphenation_is_undone_but_a_real_hyphen_stays(libreoffice, word_file):
    broken = word_file("This is a beau-\ntiful and well-\nknown place.")
    assert read_document(libreoffice(broken, "docx", "pdf"), "a.pdf") == "This is a beautiful and well-known place."


def test_a_scan_has_no_text(scan):
    with pytest.raises(GreenpenError, match=r"scan\.pdf: no text found"):
        read_document(scan, "scan.pdf")


def test_a_scanned_page_among_typed_ones_is_named_and_a_blank_one_is_not(scan, word_file, libreoffice):
    def read(document):
        document.save(file := BytesIO())
        return read_document(file.getvalue(), "essay.pdf")

    essay = PdfDocument(libreoffice(word_file("My first page."), "docx", "pdf"))
    essay.new_page(600, 800)
    assert read(essay) == "My first page."
    essay.import_pages(PdfDocument(scan))
    with pytest.raises(GreenpenError, match=r"essay\.pdf has a scan or a photo as page 3"):
        read(essay)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK\x03\x04 cut short", "a.docx is damaged"),
        ("a.docx", b"plain words", "a.docx is damaged"),
        ("a.pdf", b"%PDF-1.7 cut short", "a.pdf is damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0....", "old Word file or has a password"),
        ("a.txt", b" " * 25_000_001, "over the limit of 25 MB"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named_with_its_cause(name, content, cause):
    with pytest.raises(GreenpenError, match=cause):
        read_document(content, name)


def test_a_document_that_unpacks_to_too_much_is_refused():
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * 100_000_001)
    with pytest.raises(GreenpenError, match="unpacks to more than"):
        read_document(file.getvalue(), "a.docx")


def test_a_sentence_runs_on_past_a_pdfs_page_number(libreoffice):
    document, text = docx.Document(), " ".join(["we walked along the river and talked about our plans"] * 90)
    document.add_paragraph(text)
    document.sections[0].footer.paragraphs[0]._p.append(parse_xml(f'<w:fldSimple {WORD} w:instr="PAGE"/>'))
    document.save(file := BytesIO())
    assert read_document(libreoffice(file.getvalue(), "docx", "pdf"), "a.pdf") == text

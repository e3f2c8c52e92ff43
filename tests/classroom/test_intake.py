from io import BytesIO
from zipfile import ZipFile

import pytest

from feedback import GreenpenError
from feedback.classroom.intake import Handed, take_in
from feedback.classroom.work import ClassWork


def taken(name, content):
    return take_in(ClassWork(), [Handed(name, len(content), lambda: content)])


def test_names_are_safe_for_files_and_never_the_same(zipped):
    paths = ["../../up.txt", "/root.txt", "a\\b.txt", "CON.txt", "ana.txt", "Ana.md", "=1+1.txt", "x" * 300 + ".txt"]
    names = [essay.name for essay in taken("class.zip", zipped(dict.fromkeys(paths, "Some words.")))]
    assert len({name.casefold() for name in names}) == len(paths)
    assert {"up", "root", "a - b", "Ana", "ana (2)", "1+1"} < set(names)
    assert "CON" not in names


def test_too_many_files_are_refused_unread(zipped):
    with pytest.raises(GreenpenError, match="limit of 500 files"):
        taken("class.zip", zipped({f"{number}.txt": "" for number in range(501)}))


def test_too_much_unpacked_is_refused_unread():
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("a.txt", "Some words.")
        archive.getinfo("a.txt").file_size = 500_000_001
    with pytest.raises(GreenpenError, match="limit of 500 MB"):
        taken("class.zip", file.getvalue())


def test_a_bad_file_stops_nothing_else(zipped):
    files = {"a.docx": b"PK\x03\x04", "b.jpg": b"\xff\xd8", "c.txt": "Some words.", "d.txt": "a " * 100_001}
    problems = [essay.problem for essay in taken("class.zip", zipped(files))]
    assert [
        cause in problem for cause, problem in zip(("damaged", "not a kind", "", "200,000"), problems, strict=True)
    ] == [True] * 4
    assert problems[2] == ""


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16")]
)
def test_a_forms_csv_as_spreadsheets_save_it(separator, encoding):
    rows = [
        ["Student essays", "", "", ""],
        ["Timestamp", "Email", "Your name", "Essay"],
        [
            "2027/01/02 9:00",
            "j@school.example",
            "José Muñoz",
            '"¿Qué haré mañana? Este año voy a Málaga con mi compañero, y después;\r\nél dijo ""sí""."',
        ],
        ["2027/01/02 9:05", "a@school.example", "Ana", ""],
    ]
    first, second = taken("form.csv", "".join(separator.join(row) + "\r\n" for row in rows).encode(encoding))
    assert (first.name, first.text) == (
        "José Muñoz",
        '¿Qué haré mañana? Este año voy a Málaga con mi compañero, y después;\nél dijo "sí".',
    )
    assert (second.name, second.problem) == ("Ana", "form.csv, row 4: It is empty: no text found.")

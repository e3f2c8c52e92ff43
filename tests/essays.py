"""Fixtures for documents and classes."""

import subprocess
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from PIL import Image

THINGS = [
    *("garden", "kitchen", "house", "bicycle", "ball", "room", "dog", "cat", "boat", "table", "lamp", "guitar"),
    *("carpet", "window", "horse", "piano", "watch", "jacket", "camera", "mirror", "chair", "desk", "farm"),
]
NAMES = "Ana Ben Cem Dita Eva Filip Gus Hana Ivo Jiří Kai Lena Mia Nora Olli Pia Quinn Rui Sara Timo Una Vera Wim"


@pytest.fixture(scope="session")
def word_file():
    def make(text):
        document = docx.Document()
        for line in text.split("\n"):
            document.add_paragraph(line)
        document.save(file := BytesIO())
        return file.getvalue()

    return make


@pytest.fixture(scope="session")
def libreoffice(program, tmp_path_factory):
    """Converts a document."""
    folder = tmp_path_factory.mktemp("office")

    def convert(content, kind, to):
        (folder / f"given.{kind}").write_bytes(content)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program("soffice"), profile, "--headless", "--convert-to", to, "--outdir", folder / "made"]
        subprocess.run([*command, folder / f"given.{kind}"], check=True, capture_output=True)
        made = folder / "made" / f"given.{to}"
        return made.rename(made.with_stem("taken")).read_bytes()

    return convert


@pytest.fixture(scope="session")
def scan():
    Image.new("L", (200, 200), 200).save(file := BytesIO(), "PDF")
    return file.getvalue()


@pytest.fixture(scope="session")
def zipped():
    def make(files):
        with ZipFile(file := BytesIO(), "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return file.getvalue()

    return make


@pytest.fixture(scope="session")
def class_zips(word_file, libreoffice, scan, zipped, tmp_path_factory):
    """28 files as a teacher downloads them, and then second drafts of three."""

    def essay(thing):
        return f"My brother have a {thing}.\nWe own a beautifull {thing}. I like it becouse it is old."

    texts = {name: essay(thing) for name, thing in zip(NAMES.split(), THINGS, strict=True)}
    first = {f"{name}.docx": word_file(text) for name, text in texts.items()}
    for name, kind in (("Ben", "odt"), ("Cem", "pdf")):
        first[f"{name}.{kind}"] = libreoffice(first.pop(f"{name}.docx"), "docx", kind)
    first |= {
        "Xenia_101_assignsubmission_file_/essay.docx": word_file("Our school is very big and my freinds like it."),
        "Yusuf_102_assignsubmission_file_/essay.docx": word_file("Every day she go to the shop for some bread."),
        "scan.pdf": scan,
        "empty.txt": b"",
        "Zoe.txt": "Ich wohne mit meine Schwester in einer kleinen Wohnung, und wir kochen jeden Abend zusammen.",
        "__MACOSX/._Ana.docx": b"\0\5",
    }
    second = {
        "Ana.docx": word_file(texts["Ana"].replace("have", "has") + " My freinds like it too."),
        "Ben second try.txt": texts["Ben"].replace("beautifull", "beautyful"),
        "essay.docx": word_file("Every day she goes to the shop for some bread."),
    }
    folder = tmp_path_factory.mktemp("class")
    for name, files in (("first", first), ("second", second)):
        (folder / f"{name}.zip").write_bytes(zipped({f"7b/{path}": content for path, content in files.items()}))
    return folder / "first.zip", folder / "second.zip"

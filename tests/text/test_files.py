import pytest

from feedback import GreenpenError
from feedback.text.files import decode

TEXT = "Viele Grüße aus Köln! Wir möchten „später“ über die Prüfung sprechen.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_reads_text_as_people_save_it(encoding):
    assert decode(TEXT.encode(encoding), "essay") == TEXT


@pytest.mark.parametrize("text", ["", "é", "C+A-B is ~{fine~}", "a" * 250_000 + "ž"], ids=lambda text: text[:9])
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode(), "essay") == text


def test_a_binary_file_is_named():
    with pytest.raises(GreenpenError, match=r"photo\.png is not a plain text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "photo.png")

import pytest

from feedback import GreenpenError
from feedback.text.files import decode

TEXT = "Viele Grüße aus Köln! Wir möchten „später“ über die Prüfung sprechen.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_reads_text_as_people_save_it(encoding):
    assert decode(TEXT.encode(encoding), "essay") == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Perché non è venuto più?", "cp1252"),
        ("Mañana vamos a la montaña.", "cp1252"),
        ("Včeraj smo šli v živalski vrt.", "cp1250"),
        ("Täna on väga külm öö, õues sajab.", "cp1257"),
        ("Я вчора їздила до бабусі.", "cp1251"),
        ("Χθες πήγαμε στη θάλασσα.", "cp1253"),
        ("Viele Grüße aus Köln und München.", "mac-roman"),
        ("昨日は友達と映画を見ました。", "cp932"),
    ],
)
def test_one_sentence_is_enough_to_tell_an_older_encoding(text, encoding):
    assert decode(text.encode(encoding), "essay") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Včera jsme šli s přáteli do města a večer jsme zůstali dlouho v kavárně. ", "cp852"),
        ("Вчера мы ходили с друзьями в город, а вечером я долго сидела в кафе. ", "mac-cyrillic"),
        ("昨日は友達と映画を見ました。", "iso2022_jp"),
    ],
)
def test_a_rare_encoding_is_still_read(text, encoding):
    assert decode((text * 5).encode(encoding), "essay") == text * 5


@pytest.mark.parametrize("text", ["", "é", "C+A-B is ~{fine~}", "a" * 250_000 + "ž"], ids=lambda text: text[:9])
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode(), "essay") == text


def test_a_binary_file_is_named():
    with pytest.raises(GreenpenError, match=r"photo\.png is not a plain text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "photo.png")

import pytest


@pytest.mark.parametrize(
    ("lang", "text", "corrected"),
    [
        ("en", "The color of the theatre is nice.", "The color of the theatre is nice."),
        ("en-GB", "The color of the theatre is nice.", "The colour of the theatre is nice."),
        ("en-US", "The color of the theatre is nice.", "The color of the theater is nice."),
        ("en-GB", "I check the meter at Pearl Harbor.", "I check the meter at Pearl Harbor."),
        ("de-DE", "Die Busse fahren durch die Strasse.", "Die Busse fahren durch die Straße."),
        ("de-CH", "Die Straße ist leer.", "Die Strasse ist leer."),
        ("de-DE", "Viele Grüsse aus Bonn!", "Viele Grüße aus Bonn!"),
        ("de", "Viele Grüsse aus Bonn!", "Viele Grüsse aus Bonn!"),
        ("de-CH", "Wir haben eine gross Wohnung.", "Wir haben eine grosse Wohnung."),
    ],
)
def test_every_spelling_is_right_unless_a_region_is_picked(reviewer, lang, text, corrected):
    assert reviewer.review(text, lang).corrected == corrected

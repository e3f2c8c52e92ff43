"""Short texts with typical errors, to try the page with."""

EXAMPLES = {
    "en": (
        "My last holiday\n\n"
        "Last summer I go to Portugal with my family. We stayed in a small hotel near the beach and the weather "
        "were beautifull. Every morning my brother and I swam in the sea, becouse the water was so warm.\n\n"
        "My parents was interested for the old castles, so we visited many of them. I am looking forward to go "
        "there again. It was best holiday of my life!"
    ),
    "de": (
        "Liebe Anna,\n\n"
        "vielen Dank für deine Brief. Ich wohne jetzt mit meine Schwester in einer kleinen wohnung in Köln. "
        "Gestern ich habe einen neuen Fahrrad gekauft. Ich fahre jeden Tag zur Arbeit weil das ist gesund. "
        "Vieleicht kannst du mich im Sommer besuchen?\n\n"
        "Viele Grüße\nMarta"
    ),
}

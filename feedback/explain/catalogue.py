"""The languages of the explanations and the page: gettext catalogues in `locale/`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from feedback.choices import EXPLANATION_LANGUAGES
from feedback.errors import GreenpenError

Translate = Callable[[str], str]


def N_(message: str) -> str:
    """Marks a message for the catalogues, to be translated where it is shown."""
    return message


@cache
def catalogue(code: str) -> dict[str, str]:
    if code not in EXPLANATION_LANGUAGES:
        raise GreenpenError(f"Greenpen cannot explain in {code!r}: choose one of {', '.join(EXPLANATION_LANGUAGES)}.")
    if code == "en":
        return {}
    import polib

    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(Path(__file__).parent / "locale" / f"{code}.po"))}


def translator(code: str) -> Translate:
    messages = catalogue(code)
    return lambda message: messages.get(message) or message

"""Turns a file's bytes into text."""

import chardet

from feedback.errors import GreenpenError

_NEVER_SAVED = ("hz", "utf-7", "hp-roman8")
"""No editor saves these, and a short text can pass for them."""


def decode(content: bytes, name: str) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, exclude_encodings=_NEVER_SAVED)["encoding"]
    try:
        return content.decode(encoding or "")
    except (LookupError, UnicodeDecodeError):
        raise GreenpenError(f"{name} is not a plain text file: save it as text in UTF-8 and try again.") from None

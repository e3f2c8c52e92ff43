"""Turns a file's bytes into text."""

import chardet

from feedback.errors import GreenpenError

_ESCAPED = ("hz", "utf-7")
"""No editor saves these, and plain ASCII can pass for them."""


def decode(content: bytes, name: str) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, exclude_encodings=_ESCAPED)["encoding"]
    try:
        return content.decode(encoding or "")
    except (LookupError, UnicodeDecodeError):
        raise GreenpenError(f"{name} is not a plain text file: save it as text in UTF-8 and try again.") from None

"""Turns a file's bytes into text."""

import chardet

from feedback.errors import GreenpenError

_SAVED_AS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1257", "cp850", "cp866", "cp932", "mac-roman"),
    *("iso8859-2", "iso8859-5", "iso8859-7", "iso8859-13", "iso8859-15", "koi8-r", "koi8-u", "euc-jp"),
)
"""What editors save our languages in. A short text could pass for one of the many rarer encodings."""


def decode(content: bytes, name: str) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_SAVED_AS)["encoding"]
    try:
        return content.decode(encoding or "")
    except (LookupError, UnicodeDecodeError):
        raise GreenpenError(f"{name} is not a plain text file: save it as text in UTF-8 and try again.") from None

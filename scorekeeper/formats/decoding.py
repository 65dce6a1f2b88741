"""Turns a file's bytes into lines, however it was saved."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

from .errors import FormatError

LARGEST_FILE = 1024 * 1024
_CYRILLIC = "cp1251"
"""Offered only to be refused. Without it such a file passes for Windows-1252, and its names are garbled."""
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", _CYRILLIC]


def decode(data: bytes | str) -> str:
    """The text, with every line ending made a newline."""
    size = len(data.encode(errors="replace")) if isinstance(data, str) else len(data)
    if size > LARGEST_FILE:
        raise FormatError("This is over the limit of 1 MB for one game.")
    text = data if isinstance(data, str) else _decode_bytes(data)
    # A DOS editor ends a file with Ctrl-Z; joined files carry a BOM in the middle.
    text = re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "").removesuffix("\x1a"))
    if "\0" in text:
        raise FormatError("This is not a text file. Save it as plain text or CSV.")
    return text


def _decode_bytes(data: bytes) -> str:
    # No threshold: a sheet is mostly commas and a record may be full of suit symbols, which would count as noise.
    best = min(
        from_bytes(data, steps=1, chunk_size=len(data), threshold=math.inf, cp_isolation=_ENCODINGS),
        key=_doubt,
        default=None,
    )
    if best is None:
        raise FormatError("This is not readable text. Save it as plain text or CSV, in UTF-8.")
    if best.could_be_from_charset == [_CYRILLIC]:
        raise FormatError("Some letters in this file could be read in more than one way. Save it in UTF-8.")
    return str(best)


def _doubt(match: CharsetMatch) -> tuple[bool, float, bool]:
    """In place of `best()`, which weighs the language and so misreads some of our own exports. Those are UTF-8."""
    is_utf_8 = "utf_8" in match.could_be_from_charset and "\0" not in str(match)
    return not is_utf_8, match.chaos, match.encoding == _CYRILLIC

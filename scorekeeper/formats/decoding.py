"""Turns a file's bytes into lines, however it was saved."""

import codecs
import re

from .errors import FormatError

LARGEST_FILE = 1024 * 1024
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    encoding = next((name for mark, name in _BOMS if data.startswith(mark)), None)
    if encoding is None and data.count(0) * 4 > len(data):
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if encoding is None and not _has_utf8_letters(data):
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            pass
    raise FormatError("This is not readable text. Save it as plain text or CSV, in UTF-8.", line)


def _has_utf8_letters(data: bytes) -> bool:
    """Damaged UTF-8 would come out of Windows-1252 with its names garbled."""
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd")
    return sum(not character.isascii() for character in text) - damaged >= damaged

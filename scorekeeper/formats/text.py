"""Turns a file's bytes into lines, however it was saved."""

import re

import chardet

from scorekeeper.invocation import command_line

from .errors import FormatError

LARGEST_FILE = 1024 * 1024
LARGEST_EVENT = 4 * LARGEST_FILE
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252")
_OTHER_LINE_ENDS = "\x0b\x0c\x85\u2028\u2029"
_INVISIBLE = "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
_FROM_OTHER_APPS = str.maketrans(_OTHER_LINE_ENDS, "\n" * len(_OTHER_LINE_ENDS), _INVISIBLE)
_OUR_LINES = [re.compile(rf'(?m)^[,;\t]*+"?{line}') for line in ("Format: ", "Rule: teams = ", "Rule: table_talk = ")]


def is_our_own(text: str) -> bool:
    """Whether the app wrote it, as nobody types every setting. Its names and titles then mean only what they say."""
    return all(line.search(text) for line in _OUR_LINES)


def is_database(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0")


def _check_kind(data: bytes) -> None:
    """Names the files that people mistake for a game."""
    if is_database(data):
        restore = command_line("restore", "FILE")
        raise FormatError(f"This is a backup of every game. Restore it on the Backups page, or with: {restore}")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FormatError("This is an older Office file, or has a password. Save it as .xlsx or CSV, without one.")


def check_size(data: bytes | str, largest: int = LARGEST_FILE) -> None:
    size = len(data.encode(errors="replace")) if isinstance(data, str) else len(data)
    if size > largest:
        what = "game" if largest == LARGEST_FILE else "tournament"
        raise FormatError(f"This is over the limit of {largest >> 20} MB for one {what}.")


def decode(data: bytes | str, largest: int = LARGEST_FILE) -> str:
    """The text, with every line ending made a newline."""
    if isinstance(data, bytes):
        _check_kind(data)
    check_size(data, largest)
    text = data if isinstance(data, str) else _decode_bytes(data)
    # A DOS editor ends a file with Ctrl-Z; joined files carry a BOM in the middle.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = re.sub(r"(?<!\r)\r++\n", "\n", text).replace("\r", "\n")
    if "\0" in text:
        raise FormatError("This is not a text file. Save it as plain text or CSV.")
    return text if is_our_own(text) else text.translate(_FROM_OTHER_APPS)


def _decode_bytes(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=LARGEST_EVENT)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise FormatError("This is not readable text. Save it as plain text or CSV, in UTF-8.") from None

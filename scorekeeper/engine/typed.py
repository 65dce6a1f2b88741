"""Reading what people type: names, numbers and near misses."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from .errors import ScorekeeperError
from .words import quoted

LARGEST_NUMBER = 100_000
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—﹣－", "-"))
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼʻ`´′", "'"))
_PIECE = re.compile(r"\S{1,128} ?")
"""Normalising sorts each run of combining marks in quadratic time, so a word longer than any name is cut up."""


def tidy(text: str) -> str:
    """Returns the text with single spaces between its words, and none around them."""
    return " ".join(text.replace("\ufeff", "").split())


def name_key(name: str) -> str:
    """Returns a key for comparing names, which ignores case and the shape of apostrophes."""
    return spelling_key(name.translate(_APOSTROPHES))


def spelling_key(name: str) -> str:
    """Like `name_key`, but a curly apostrophe differs from a straight one. A stored game may seat both spellings."""
    return "".join([unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(tidy(name))]).casefold()


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_key = {name_key(choice): choice for choice in choices}
    found = difflib.get_close_matches(name_key(word[:60]), by_key, cutoff=cutoff)
    # One wrong letter is likelier than one too many: "Rulez" is "Rules", not "Rule".
    one_off = [key for key in found if len(key) == len(word) and sum(map(str.__ne__, key, word.lower())) < 2]
    return by_key[(one_off or found)[0]] if found else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    near = nearest(word, choices)
    return f' Did you mean "{near}"?' if near else ""


def parse_number(text: str) -> int:
    found = re.fullmatch(r"([+-]?) ?([0-9]+)", plain_dashes(tidy(text)))
    if not found:
        raise ScorekeeperError(f"{quoted(text)} is not a whole number.")
    digits = found[2].lstrip("0") or "0"
    if len(digits) > 6 or int(digits) > LARGEST_NUMBER:
        raise ScorekeeperError(f"{quoted(text)} is beyond {LARGEST_NUMBER:,}.")
    return int(found[1] + digits)

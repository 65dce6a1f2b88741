"""Groups' ids, and the codes that add a device. People type both, so they have no vowels and no look-alikes."""

import hmac
import re
import time

GROUP_ID = "[a-z][0-9a-z]{7}"
"""Its first letter names the server that made it."""
CODE_MINUTES = 15
"""A code works for at least this long, and at most twice as long."""
_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
_LETTERS_IN_A_HALF = 8


def is_group_id(text: str) -> bool:
    return re.fullmatch(GROUP_ID, text) is not None


def group_id_from(server: str, seed: bytes) -> str:
    return server + _letters(seed, _LETTERS_IN_A_HALF - 1)


def group_path(group_id: str) -> str:
    return f"/g/{group_id}"


def group_id_in(path: str) -> str | None:
    found = re.match(f"/g/({GROUP_ID})(/|\\Z)", path)
    return found[1] if found else None


def codes_of(token: str) -> list[str]:
    """Returns those that stand for a link now, the newest first. None is stored, and replacing the link ends them."""
    period = int(time.time() // (60 * CODE_MINUTES))
    seeds = (hmac.digest(token.encode(), str(each).encode(), "sha256") for each in (period, period - 1))
    return [_letters(seed, _LETTERS_IN_A_HALF) for seed in seeds]


def code_to_type(group_id: str, code: str) -> str:
    """Returns, for example, "A7K3 M9XQ 4R2T 8WBN"."""
    return " ".join(re.findall("....", group_id + code)).upper()


def read_typed_code(text: str) -> tuple[str, str] | None:
    """Returns the group's id and the code, whatever the case, spaces and dashes."""
    found = re.fullmatch(f"({GROUP_ID})([0-9a-z]{{{_LETTERS_IN_A_HALF}}})", re.sub(r"\W", "", text.lower()))
    return (found[1], found[2]) if found else None


def _letters(seed: bytes, count: int) -> str:
    number = int.from_bytes(seed)
    letters = ""
    for _ in range(count):
        number, place = divmod(number, len(_ALPHABET))
        letters += _ALPHABET[place]
    return letters

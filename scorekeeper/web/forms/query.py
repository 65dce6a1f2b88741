"""Single values from an address or a button, where a whole form class would be too much."""

from flask import request

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.typed import parse_number, tidy


def field(name: str, default: str = "") -> str:
    """Returns one value from the address or the form, with its spaces tidied."""
    return tidy(request.values.get(name, default))


def number_field(name: str, allowed: range, default: int | None = None) -> int:
    """Returns one number from the address or the form. Raises a ScorekeeperError if it is not allowed."""
    text = field(name)
    if not text and default is not None:
        return default
    if not text or parse_number(text) not in allowed:
        raise ScorekeeperError(f"Choose a {name.replace('_', ' ')} from those offered.")
    return parse_number(text)

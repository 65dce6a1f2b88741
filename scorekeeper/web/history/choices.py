"""Reads what the user chose wherever a page showed `what_happens`, in history/parts.html."""

from collections.abc import Iterable

from flask import request

from scorekeeper.sync.arrival import Arrival, CopyChoice

CHANGED_MEANWHILE = "Nothing was stored, because more was entered here while you were looking. Choose again."
_PREFIX = "choice."


def choices_made() -> dict[str, CopyChoice]:
    """Returns each choice by the identity of its game or tournament."""
    choices = {}
    for name, value in request.form.items():
        if name.startswith(_PREFIX) and value in tuple(CopyChoice):
            choices[name.removeprefix(_PREFIX)] = CopyChoice(value)
    return choices


def has_changed_since_shown(arrivals: Iterable[Arrival]) -> bool:
    """A choice holds only for the copies that the user saw."""
    for arrival in arrivals:
        seen = request.form.get(f"seen.{arrival.identity}")
        if seen and arrival.is_different and seen != arrival.mark:
            return True
    return False

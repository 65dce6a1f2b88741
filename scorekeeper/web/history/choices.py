"""Reads what the user chose wherever a page showed `what_happens`, in history/parts.html."""

from flask import request

from scorekeeper.sync.arrival import CopyChoice

_SEEN = "seen."
_PREFIX = "choice."


def choices_made() -> dict[str, CopyChoice]:
    """Returns each choice by the identity of its game or tournament."""
    choices = {}
    for name, value in request.form.items():
        if name.startswith(_PREFIX) and value in tuple(CopyChoice):
            choices[name.removeprefix(_PREFIX)] = CopyChoice(value)
    return choices


def marks_seen() -> dict[str, str]:
    """Returns the marks of the copies that those choices were between, by identity."""
    return {name.removeprefix(_SEEN): mark for name, mark in request.form.items() if name.startswith(_SEEN)}

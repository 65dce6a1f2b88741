"""Keeps score for Spades played with real cards.

`score`, `check`, `hint` and the two errors are the whole Python interface; every submodule is internal.
"""

from typing import Any

from .engine.errors import ScorekeeperError
from .formats.errors import FormatError
from .formats.json_views import check_view, score_view
from .formats.reader import read_game

__all__ = ["FormatError", "ScorekeeperError", "check", "hint", "score"]


def score(data: bytes | str) -> dict[str, Any]:
    """Scores a record, a CSV sheet or a workbook. The result is that of `scorekeeper score --json`."""
    return score_view(read_game(data))


def check(data: bytes | str) -> dict[str, Any]:
    """Replays the cards of a record. The result is that of `scorekeeper check --json`."""
    return check_view(read_game(data, for_scoring=False))


def hint(data: bytes | str, level: str = "expert") -> dict[str, Any]:
    """A bid or a card for the seat on turn in a record. The result is that of `scorekeeper hint --json`."""
    # Scoring starts sooner without the coach.
    from .coach.hints import hint_view

    reading = read_game(data)
    with reading.naming_the_line():
        return hint_view(reading.game, level)

"""Groups games into nights. A night is games with no long break between them, even past midnight."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.local_time import local

LONGEST_BREAK = datetime.timedelta(hours=4)
_SMALL_HOURS = datetime.timedelta(hours=6)
"""A game begun in them may be dated the evening before."""

Span = tuple[datetime.datetime, datetime.datetime]


@dataclass(frozen=True)
class TimedGame:
    game: str
    day: datetime.date
    span: Span | None
    """None for a game that was written up later, so that only its date says when it was played."""


@dataclass
class Sitting:
    day: datetime.date
    """The day that it began."""
    games: list[str]


def played_span(date: datetime.date | None, entered: Iterable[datetime.datetime]) -> Span | None:
    """From a game's first entry to the first long break, so that a correction next week joins nothing."""
    times = iter(entered)
    began = until = next(times)
    at = local(began)
    if date not in (None, at.date(), (at - _SMALL_HOURS).date()):
        return None
    for time in times:
        if time - until > LONGEST_BREAK:
            break
        until = max(until, time)
    return began, until


def sittings_of(games: Sequence[TimedGame]) -> list[Sitting]:
    """Oldest first. A game with only a date joins the last sitting that began on that day."""
    sittings: list[Sitting] = []
    until = None
    for (began, ended), game in sorted(((game.span, game) for game in games if game.span), key=lambda pair: pair[0][0]):
        if until is None or began - until > LONGEST_BREAK:
            sittings.append(Sitting(game.day, []))
        sittings[-1].games.append(game.game)
        until = max(until or ended, ended)
    last_of = {sitting.day: sitting for sitting in sittings}
    for game in games:
        if game.span is None:
            if game.day not in last_of:
                sittings.append(last_of.setdefault(game.day, Sitting(game.day, [])))
            last_of[game.day].games.append(game.game)
    return sorted(sittings, key=lambda sitting: sitting.day)

"""A league's dates: when and where each match is played, and moving one."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from .bracket import bracket_of
from .event import Event
from .match import Appointment, BracketSide, Match
from .stages import EventError


def appointments(event: Event) -> dict[str, Appointment]:
    """Returns one for each game of a league's stages, by its key.

    Round 1 is on the event's date, and a later stage begins one gap after the last match of the stage before.
    """
    found = {}
    last_day = None
    for number, stage in enumerate(event.stages[: len(event.fields)]):
        gap = datetime.timedelta(days=stage.every or 0)
        first_day = last_day + gap if last_day else event.date
        weeks = _weeks(event, number) if stage.every else {}
        for match in event.of_stage(number) if stage.every else ():
            day = first_day and first_day + gap * weeks[match.round_key]
            found[match.key] = match.moved or replace(event.usual, day=day)
        last_day = max((each.day for each in found.values() if each.day), default=event.date)
    return found


def next_stage_day(event: Event) -> datetime.date | None:
    """Returns the day on which the league's next stage would begin, as the schedule stands."""
    later = event.stages[len(event.fields) :]
    days = [each.day for each in appointments(event).values() if each.day]
    return max(days) + datetime.timedelta(days=later[0].every) if days and later and later[0].every else None


def _weeks(event: Event, stage: int) -> dict[str, int]:
    """How many rounds come before each of the stage's, by `Match.round_key`."""
    matches = event.of_stage(stage)
    if not event.stages[stage].kind.is_knockout:
        return {match.round_key: match.place.round - 1 for match in matches}
    # Third place is played on the day of the final.
    waves = {place.wave for place in bracket_of(event, stage) if place.side != BracketSide.THIRD}
    return {match.round_key: sum(wave < match.place.wave for wave in waves) for match in matches}


def to_play(event: Event, team: str = "") -> list[tuple[Match, Appointment]]:
    """Returns the matches that have no result, soonest first. With a team, only its own."""
    when = appointments(event)
    matches = [match for match in event.unfinished if not team or team in match.entrants]
    found = [(match, when.get(match.key, Appointment())) for match in matches]
    return sorted(found, key=lambda each: (each[1].day or datetime.date.max, each[1].hour or datetime.time.min))


def is_overdue(appointment: Appointment, today: datetime.date) -> bool:
    return appointment.day is not None and appointment.day < today


def moved(event: Event, match: Match, to: Appointment) -> Event:
    if not event.is_league or match.result:
        raise EventError("Only a league's match that is still to be played can be moved.")
    if to.day is None:
        raise EventError("Choose the day that it moves to.")
    return event.with_matches(replace(game, moved=to) for game in event.games_of(match))


def put_off(event: Event, matches: Iterable[Match], by: datetime.timedelta) -> Event:
    """Moves each of these by the same number of days, as for a holiday."""
    when = appointments(event)
    games = [game for match in matches for game in event.games_of(match)]
    changed = []
    for game in games:
        if day := when[game.key].day:
            changed.append(replace(game, moved=replace(when[game.key], day=day + by)))
    return event.with_matches(changed)

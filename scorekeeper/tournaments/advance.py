"""Moves a tournament on after any change: walkovers, draws, the next stage, and tables."""

from collections.abc import Iterable
from dataclasses import replace

from .bracket import bracket_of
from .event import NEITHER_SHOWED, Event, Field, Match, MatchResult
from .pairings import draws
from .pairings.most_wins import with_teams_waiting
from .standings import standings


def advance(event: Event, set_aside: Iterable[Match] = ()) -> Event:
    """Returns the event with all that now follows drawn and seated.

    A match in `set_aside` comes back, with its result and table, if the same teams are drawn again.
    """
    earlier = {match.key: match for match in set_aside}
    while event.has_started:
        event = with_teams_waiting(event)
        if stale := _out_of_the_bracket(event):
            earlier |= {match.key: match for match in stale}
            event = event.without(stale)
        elif walkovers := _walkovers(event):
            event = event.with_matches(walkovers)
        elif drawn := draws(event):
            event = event.with_matches(replace(earlier.get(new.key, new), place=new.place) for new in drawn)
        elif not event.unfinished and len(event.fields) < len(event.stages):
            event = replace(event, fields=(*event.fields, Field(qualifiers(event, event.current))))
        else:
            break
    return seated(event)


def qualifiers(event: Event, stage: int) -> tuple[str, ...]:
    """Returns the teams that would go on from a stage as it stands, best first."""
    still_in = set(event.still_in(stage))
    return tuple(rank.team for rank in standings(event, stage) if rank.team in still_in)[: event.stages[stage + 1].top]


def playable(event: Event) -> list[Match]:
    """Returns the matches that are at a table or need only a table. Each team plays its matches in order."""
    busy = {team for match in event.at_tables.values() for team in match.teams}
    found = []
    for match in event.unfinished:
        if match.table or busy.isdisjoint(match.teams):
            found.append(match)
        busy.update(match.teams)
    return found


def _out_of_the_bracket(event: Event) -> list[Match]:
    if not event.stage.kind.is_knockout:
        return []
    fitting = {slot.match.key for slot in bracket_of(event, event.current).values() if slot.match}
    return [match for match in event.of_stage(event.current) if match.key not in fitting]


def _walkovers(event: Event) -> list[Match]:
    """The matches still to play from which a team has withdrawn, each with its result."""
    found = []
    for match in event.unfinished:
        present = [team for team in match.teams if team not in event.withdrawn]
        if len(present) < len(match.teams):
            found.append(replace(match, result=MatchResult(present[0]) if present else NEITHER_SHOWED))
    return found


def seated(event: Event) -> Event:
    """Gives each free table to the next match that can be played."""
    free = event.free_tables
    waiting = (match for match in playable(event) if not match.table)
    return event.with_matches([replace(match, table=table) for match, table in zip(waiting, free, strict=False)])

"""Moves a tournament on after any change: walkovers, draws, the next stage, and tables."""

from collections.abc import Iterable
from dataclasses import replace

from .bracket import bracket_of
from .event import Event, Field
from .match import NEITHER_SHOWED, Match, MatchResult
from .pairings import draws
from .pairings.most_wins import with_teams_waiting
from .pools import pool_numbers, with_pool_mates_apart
from .series import games_not_needed, next_game
from .standings import across_pools, pool_standings


def advance(event: Event, set_aside: Iterable[Match] = ()) -> Event:
    """Returns the event with all that now follows drawn and seated.

    A match in `set_aside` comes back, with its result and table, if the same teams are drawn again.
    """
    earlier = {match.key: match for match in set_aside}
    while event.has_started:
        if game := next_game(event):
            event = event.with_matches([replace(earlier.get(game.key, game), place=game.place)])
            continue
        event = with_teams_waiting(event)
        if stale := games_not_needed(event) or _out_of_the_bracket(event):
            earlier |= {match.key: match for match in stale}
            event = event.without(stale)
        elif walkovers := _walkovers(event):
            event = event.with_matches(walkovers)
        elif drawn := draws(event):
            event = event.with_matches(replace(earlier.get(new.key, new), place=new.place) for new in drawn)
        elif not event.unfinished and len(event.fields) < len(event.stages):
            event = replace(event, fields=(*event.fields, Field(_next_seeds(event))))
        else:
            break
    return seated(event)


def qualifiers(event: Event, stage: int) -> tuple[str, ...]:
    """Returns the teams that would go on from a stage as it stands, best first."""
    still_in = set(event.still_in(stage))
    pools = [[rank for rank in pool if rank.team in still_in] for pool in pool_standings(event, stage)]
    return tuple(rank.team for rank in across_pools(event, stage, pools))[: event.stages[stage + 1].top]


def _next_seeds(event: Event) -> tuple[str, ...]:
    best = qualifiers(event, event.current)
    if event.stage.pools and event.stages[event.current + 1].kind.is_knockout:
        return with_pool_mates_apart(best, pool_numbers(event, event.current))
    return best


def playable(event: Event) -> list[Match]:
    """Returns the matches that are at a table or need only a table. Each team plays its matches in order."""
    busy = {team for match in event.at_tables.values() for team in match.entrants}
    found = []
    # A match that has begun is finished first.
    for match in sorted(event.unfinished, key=lambda match: match.game == 1):
        if match.table or busy.isdisjoint(match.entrants):
            found.append(match)
        busy.update(match.entrants)
    return found


def _out_of_the_bracket(event: Event) -> list[Match]:
    if not event.stage.kind.is_knockout:
        return []
    fitting = {slot.match.first_game for slot in bracket_of(event, event.current).values() if slot.match}
    return [match for match in event.of_stage(event.current) if match.first_game not in fitting]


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

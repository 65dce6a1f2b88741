"""Two teams, or two people in a mixer, trade places in the draw."""

from collections.abc import Iterator
from dataclasses import replace

from . import comings_and_goings
from .advance import advance
from .bracket import bracket_of
from .event import Event, Line, Team
from .match import BracketSide, Match, MatchPlace
from .pairings.mixer import match_of
from .roster import is_in_the_draw
from .stages import EventError, StageKind


def with_teams_swapped(event: Event, one: Team, other: Team) -> Event:
    """Gives each of the two teams the other's place in the draw."""
    if one == other:
        raise EventError(f"Choose two different {event.entrant}s.")
    if event.is_mixer:
        return _swapped_in_a_mixer(event, one, other)
    for team in (one, other):
        if not is_in_the_draw(event, team):
            raise EventError(f"{team.name} are not in the draw.")
    if any({one.key, other.key} == set(match.teams) for match in event.at_tables.values()):
        raise EventError(f"{one.name} and {other.name} are playing each other, so a swap would change nothing.")
    if any(match.game > 1 and {one.key, other.key} & set(match.teams) for match in event.unfinished):
        raise EventError(f"{one.name} and {other.name} cannot swap in the middle of a match.")
    if event.stage.kind.is_knockout:
        return _swapped_in_the_bracket(event, one, other)
    stage = event.stage
    if stage.kind == StageKind.ROUND_ROBIN and (stage.pools or stage.twice or stage.every):
        return _swapped_in_a_schedule(event, one, other)
    return _swapped_in_matches(event, one, other)


def successors(before: Event, after: Event, one: Team, other: Team) -> tuple[tuple[str, str], ...]:
    """After a swap, the keys of each match that it took from a table, and of the one in its place."""
    trade = {one.key: other.key, other.key: one.key}
    new = {frozenset(match.teams): match.key for match in after.unfinished if match.key not in before.matches}
    dropped = (match for match in before.at_tables.values() if match.key not in after.matches)
    pairs = ((match.key, new.get(frozenset(trade.get(team, team) for team in match.teams))) for match in dropped)
    return tuple((old, key) for old, key in pairs if key)


def _swapped_in_a_schedule(event: Event, one: Team, other: Team) -> Event:
    """Each takes the other's pool, and all of its matches."""
    trade = {one.key: other.key, other.key: one.key}
    moved = [match for match in event.of_stage(event.current) if not trade.keys().isdisjoint(match.teams)]
    if any(match.result for match in moved):
        raise EventError(f"{one.name} and {other.name} can swap only while neither has a result.")
    field = event.fields[-1]
    event = event.with_field(replace(field, seeds=tuple(trade.get(team, team) for team in field.seeds)))
    traded = [replace(_traded(event, match, trade), moved=match.moved) for match in moved]
    return advance(event.without(moved).with_matches(traded))


def _swapped_in_a_mixer(event: Event, one: Team, other: Team) -> Event:
    """The two trade seats in this round. One of them may be sitting it out."""
    trade = {one.key: other.key, other.key: one.key}
    moved = [match for match in comings_and_goings.this_round(event) if not trade.keys().isdisjoint(match.entrants)]
    if not moved or any(match.result and not match.is_bye for match in moved):
        raise EventError(f"{one.name} and {other.name} can swap only while neither has a result in this round.")
    if not trade.keys() <= set(event.still_in(event.current)):
        raise EventError("Somebody who is no longer playing cannot take a seat.")
    traded = []
    for match in moved:
        people = [trade.get(person, person) for person in match.entrants]
        traded.append(replace(match_of(event, match.place, people), table=match.table))
    return advance(event.without(moved).with_matches(traded))


def _swapped_in_matches(event: Event, one: Team, other: Team) -> Event:
    matches = event.of_stage(event.current)
    trade = {one.key: other.key, other.key: one.key}
    if event.stage.kind == StageKind.SWISS:
        matches = [match for match in matches if match.place.round == matches[-1].place.round]
    elif event.stage.kind == StageKind.MOST_WINS:
        matches = list(event.unfinished)
    moved = [match for match in matches if not trade.keys().isdisjoint(match.teams)]
    if any(match.was_played for match in moved) and event.stage.kind == StageKind.ROUND_ROBIN:
        return _swapped_in_a_round_robin(event, trade)
    if any(match.was_played for match in moved) or not moved:
        raise EventError(f"{one.name} and {other.name} can swap only while neither has a result in this round.")
    return advance(event.without(moved).with_matches(_traded(event, match, trade) for match in moved))


def _traded(event: Event, match: Match, trade: dict[str, str]) -> Match:
    place = match.place
    if event.stage.kind == StageKind.MOST_WINS:
        # Each game of a team's needs a round of its own.
        place = replace(place, round=1 + event.of_stage(event.current)[-1].place.round)
    new = event.drawn(place, *(trade.get(team, team) for team in match.teams))
    return new if match.result else replace(new, table=match.table)


def _swapped_in_a_round_robin(event: Event, trade: dict[str, str]) -> Event:
    """Everybody still meets everybody, so the matches at the tables trade places with later ones."""
    to_play = {match.key: match for match in event.unfinished}
    changed = []
    for match in event.at_tables.values():
        if not trade.keys().isdisjoint(match.teams):
            wanted = _traded(event, match, trade)
            if wanted.key not in to_play:
                raise EventError(" and ".join(event.names[team] for team in wanted.teams) + " have already met.")
            changed += [wanted, replace(match, place=to_play[wanted.key].place, table=None)]
    if not changed:
        raise EventError("Neither of those teams is at a table.")
    return advance(event.with_matches(changed))


def _swapped_in_the_bracket(event: Event, one: Team, other: Team) -> Event:
    def lines_ahead(team: str) -> Iterator[Line]:
        for slot in reversed(bracket_of(event, event.current).values()):
            if team in slot.teams:
                if slot.match and (slot.match.result or slot.match.game > 1):
                    return
                yield slot.place, slot.teams.index(team)

    def round_of(place: MatchPlace) -> tuple[BracketSide, int]:
        return place.side, place.round

    theirs = {round_of(line[0]): line for line in lines_ahead(other.key)}
    shared = [(line, theirs[round_of(line[0])]) for line in lines_ahead(one.key) if round_of(line[0]) in theirs]
    if not shared or shared[-1][0][0] == shared[-1][1][0]:
        raise EventError(
            f"{one.name} and {other.name} can swap only if they have different matches ahead in one round."
        )
    return advance(event.with_field(event.fields[-1].with_swap(*shared[-1])))

"""People who arrive at a mixer, or leave it, once it has started. The roster's other changes are in `roster.py`."""

from collections.abc import Sequence
from dataclasses import replace

from .advance import advance
from .event import Couple, Event, Team
from .match import Match
from .pairings.mixer import AT_A_TABLE, match_of
from .stages import EventError


def rounds_drawn(event: Event) -> int:
    return max((match.place.round for match in event.of_stage(event.current)), default=0)


def this_round(event: Event) -> list[Match]:
    """Returns the latest round's matches, and the byes of those who sit it out."""
    number = rounds_drawn(event)
    return [match for match in event.of_stage(event.current) if match.place.round == number]


def may_draw_again(event: Event) -> bool:
    """Whether the latest round has no result yet. Only the organizer knows if its cards have been dealt."""
    if not (event.is_mixer and event.unfinished) or event.fields[-1].is_closed:
        return False
    return all(match.is_bye or match.result is None for match in this_round(event))


def drawn_again(before: Event, changed: Event) -> Event:
    """Returns the event with the people that it has once `changed`, and the round that was next drawn afresh."""
    field = changed.fields[before.current]
    event = replace(before.with_field(field), teams=changed.teams, couples=changed.couples, tables=changed.tables)
    return advance(event.without(this_round(before)))


def with_player_in(event: Event, key: str) -> Event:
    """Adds a latecomer, or somebody who is back. If that makes four with no game, they start one now."""
    field = event.fields[-1]
    if field.is_closed or (event.is_over and rounds_drawn(event) == event.stage.rounds):
        raise EventError(f"It is too late for {event.names[key]} to join: the last round is over.")
    event = event.with_field(replace(field, seeds=tuple(dict.fromkeys((*field.seeds, key)))))
    if event.tables == event.tables_for_all - 1 and len(event.still_in(event.current)) % AT_A_TABLE == 0:
        event = replace(event, tables=event.tables_for_all)
    idle = _idle(event)
    if event.unfinished and len(idle) >= AT_A_TABLE:
        place = this_round(event)[-1].place
        table = match_of(event, replace(place, number=place.number + 1), idle[:AT_A_TABLE])
        event = event.without(_byes_of(event, table.entrants)).with_matches([table])
    return advance(event)


def without_player(event: Event, player: Team, *, plays_it_out: bool = False) -> Event:
    """Their results stand. Unless they play out the game that they are in, somebody with no game takes their seat.

    If nobody is free, that game is off, and nobody wins or loses it.
    """
    event = event.with_team(replace(player, left_in=event.current))
    for match in () if plays_it_out else this_round(event):
        if match.result is None and player.key in match.entrants:
            event = _with_the_seat_filled(event.without([match]), match, player.key)
    return advance(event)


def _with_the_seat_filled(event: Event, match: Match, leaver: str) -> Event:
    free = [person for person in _idle(event) if person not in match.entrants]
    if free and match.game == 1:
        people = [free[0] if person == leaver else person for person in match.entrants]
        table = replace(match_of(event, match.place, people), table=match.table)
        return event.without(_byes_of(event, people)).with_matches([table])
    others = [person for person in match.entrants if person != leaver and person in _idle(event)]
    return event.with_matches(match_of(event, match.place, [person]) for person in others)


def _idle(event: Event) -> list[str]:
    busy = {person for match in this_round(event) if not match.is_bye for person in match.entrants}
    return [person for person in event.still_in(event.current) if person not in busy]


def _byes_of(event: Event, people: Sequence[str]) -> list[Match]:
    return [match for match in this_round(event) if match.is_bye and match.teams[0] in people]


def with_couple(event: Event, one: Team, other: Team, *, is_together: bool) -> Event:
    """It holds from the next round that is drawn."""
    if one == other:
        raise EventError("Choose two different players.")
    couples = without_couple(event, one, other).couples
    for couple in couples:
        for player in (one, other):
            if is_together and couple.is_together and player.key in couple.players:
                raise EventError(f"{player.name} already has a partner for the whole night.")
    return replace(event, couples=(*couples, Couple((one.key, other.key), is_together)))


def without_couple(event: Event, one: Team, other: Team) -> Event:
    kept = [couple for couple in event.couples if set(couple.players) != {one.key, other.key}]
    return replace(event, couples=tuple(kept))

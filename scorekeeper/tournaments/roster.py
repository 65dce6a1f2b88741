"""Changes to the teams: late arrivals, withdrawals and new names."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import quoted

from . import comings_and_goings
from .advance import advance
from .bracket import bracket_of, knocked_out, rounds_for
from .event import Event, Team
from .match import NEITHER_SHOWED, NOBODY, Match
from .stages import FEWEST_TEAMS, MOST_TEAMS, EventError, StageKind


def with_new_team(event: Event, name: str, players: Sequence[str] = (), key: str | None = None) -> Event:
    if len(event.teams) >= MOST_TEAMS:
        raise EventError(f"A {event.noun} takes {MOST_TEAMS} {event.entrant}s at most.")
    _check_name_is_free(event, name)
    key = key or name
    while key in event.by_key:
        key += "+"
    joined = event.with_team(Team(key, name, tuple(players)))
    if not event.has_started:
        return replace(joined, tables=joined.tables_for_all) if event.adds_tables else joined
    return _joining_late(joined, key)


def _joining_late(event: Event, team: str) -> Event:
    if event.is_mixer and not event.current:
        return comings_and_goings.with_player_in(event, team)
    if event.current or event.is_over:
        raise EventError(f"It is too late for {event.names[team]} to join: the first stage is over.")
    if event.stage.kind.is_knockout:
        return _in_the_bracket(event, team)
    field = event.fields[0]
    return advance(_with_idle_teams_paired(event.with_field(replace(field, seeds=(*field.seeds, team)))))


def with_names(event: Event, team: Team, name: str, players: Sequence[str]) -> Event:
    if name_key(name) != name_key(team.name):
        _check_name_is_free(event, name)
    return event.with_team(replace(team, name=name, players=tuple(players)))


def _check_name_is_free(event: Event, name: str) -> None:
    if name_key(name) in map(name_key, event.names.values()):
        advice = "Add an initial to tell them apart." if event.is_mixer else "Give each a name of its own."
        raise EventError(f"Two {event.entrant}s are called {quoted(name)}. {advice}")


def _in_the_bracket(event: Event, team: str) -> Event:
    """Puts a late team in a bye's place, or in a full bracket in a play-off, wherever that undoes no result."""
    field = event.fields[0]
    size = 2 ** rounds_for(len(field.seeds))
    played = {key for key, match in event.matches.items() if match.result}
    for places, swaps in ((size, field.swaps), (min(2 * size, MOST_TEAMS), ())):
        seeds = [*field.seeds, *[NOBODY] * (places - len(field.seeds))]
        for place in (place for place, seed in enumerate(seeds) if seed == NOBODY):
            filled = (*seeds[:place], team, *field.seeds[place + 1 :])
            joined = advance(event.with_field(replace(field, seeds=filled, swaps=swaps)))
            if played <= joined.matches.keys():
                return joined
        if NOBODY in seeds:
            break
    raise EventError(f"It is too late for {event.names[team]} to join: whoever they would meet has already played.")


def _with_idle_teams_paired(event: Event) -> Event:
    """In a Swiss round, a team that arrives plays whoever had the bye, or another that has just arrived."""
    if event.stage.kind != StageKind.SWISS:
        return event
    matches = event.of_stage(event.current)
    still_in = event.still_in(event.current)
    last = matches[-1].place
    now = [match for match in matches if match.place.round == last.round]
    busy = {team for match in now if not match.is_bye for team in match.teams}
    idle = [team for team in still_in if team not in busy][:2]
    if len(idle) < 2:
        return event
    byes = [match for match in now if match.is_bye and match.teams[0] in idle]
    return event.without(byes).with_matches([event.drawn(replace(last, number=last.number + 1), *idle)])


def may_withdraw(event: Event, team: Team) -> bool:
    if not event.has_started:
        return team.left_in is None and sum(each.left_in is None for each in event.teams) > FEWEST_TEAMS
    if team.left_in is None and (_empty_wins(event, team) or _has_a_match_to_play(event, team)):
        return True
    return is_in_the_draw(event, team)


def _has_a_match_to_play(event: Event, team: Team) -> bool:
    return any(team.key in match.entrants for match in event.unfinished)


def is_in_the_draw(event: Event, team: Team) -> bool:
    if not event.unfinished or team.key not in event.still_in(event.current):
        return False
    return not (event.stage.kind.is_knockout and team.key in knocked_out(bracket_of(event, event.current)))


def without_team(event: Event, team: Team) -> Event:
    """Withdraws a team, which forfeits every match drawn for it. `Event.is_struck` says if its results stand."""
    if team.left_in is not None:
        raise EventError(f"{team.name} have already withdrawn.")
    if not may_withdraw(event, team):
        why = "they have no more games to play" if event.has_started else "that would leave no match to play"
        raise EventError(f"{team.name} cannot withdraw: {why}.")
    if event.is_mixer and event.has_started:
        return comings_and_goings.without_player(event, team)
    taken_back = [replace(match, result=NEITHER_SHOWED) for match in _empty_wins(event, team)]
    return advance(event.with_matches(taken_back).with_team(replace(team, left_in=event.current)))


def _empty_wins(event: Event, team: Team) -> list[Match]:
    """The walkovers that it has only because the other team withdrew first, and so loses if it withdraws too.

    A round robin gives them all at once. Elsewhere, those from before its last game stand: it was there for them.
    """
    found = []
    for match in () if event.is_mixer else reversed(event.of_team(event.current, team.key)):
        if match.result is None or match.is_bye:
            continue
        if not match.was_played and match.result.winner == team.key and match.other(team.key) in event.withdrawn:
            found.append(match)
        elif event.stage.kind != StageKind.ROUND_ROBIN:
            break
    return found


def may_come_back(event: Event, team: Team) -> bool:
    if team.left_in != event.current:
        return False
    if not event.has_started or event.is_mixer:
        return True
    return not (event.is_over or (event.stage.kind.is_knockout and team.key in event.fields[-1].seeds))


def with_team_back(event: Event, team: Team) -> Event:
    if not may_come_back(event, team):
        raise EventError(f"{team.name} cannot come back now. If they never left, use Undo.")
    back = event.with_team(replace(team, left_in=None))
    if not event.has_started:
        return back
    if event.is_mixer:
        return comings_and_goings.with_player_in(back, team.key)
    if team.key not in event.fields[-1].seeds:
        return _joining_late(back, team.key)
    if event.stage.kind == StageKind.ROUND_ROBIN:
        own = event.of_team(event.current, team.key)
        forfeited = [match for match in own if not match.was_played and match.goes_on != team.key]
        # The others are drawn afresh, in the rounds to come.
        against_leavers = [match for match in forfeited if match.other(team.key) in back.withdrawn]
        back = back.without(forfeited).with_matches(replace(match, result=None) for match in against_leavers)
    return advance(_with_idle_teams_paired(back))

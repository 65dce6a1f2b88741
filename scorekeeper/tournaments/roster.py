"""Changes to the teams: late arrivals, withdrawals, new names and swaps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.engine.typed import name_key
from scorekeeper.engine.words import quoted

from .advance import advance
from .bracket import bracket_of, knocked_out, rounds_for
from .event import NEITHER_SHOWED, NOBODY, BracketSide, Event, Line, Match, MatchPlace, Team
from .stages import FEWEST_TEAMS, MOST_TEAMS, EventError, StageKind


def with_new_team(event: Event, name: str, players: Sequence[str] = ()) -> Event:
    if len(event.teams) >= MOST_TEAMS:
        raise EventError(f"A tournament takes {MOST_TEAMS} teams at most.")
    _check_name_is_free(event, name)
    key = name
    while key in event.by_key:
        key += "+"
    joined = event.with_team(Team(key, name, tuple(players)))
    if not event.has_started:
        return joined
    if event.current or event.is_over:
        raise EventError(f"It is too late for {name} to join: the first stage is over.")
    if event.stage.kind.is_knockout:
        return _in_the_bracket(joined, key)
    field = event.fields[0]
    return advance(_with_idle_teams_paired(joined.with_field(replace(field, seeds=(*field.seeds, key)))))


def with_names(event: Event, team: Team, name: str, players: Sequence[str]) -> Event:
    if name_key(name) != name_key(team.name):
        _check_name_is_free(event, name)
    return event.with_team(replace(team, name=name, players=tuple(players)))


def _check_name_is_free(event: Event, name: str) -> None:
    if name_key(name) in map(name_key, event.names.values()):
        raise EventError(f"Two teams are called {quoted(name)}. Give each a name of its own.")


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
    if team.left_in is None and _empty_wins(event, team):
        return True
    return _is_in_the_draw(event, team)


def _is_in_the_draw(event: Event, team: Team) -> bool:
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
    taken_back = [replace(match, result=NEITHER_SHOWED) for match in _empty_wins(event, team)]
    return advance(event.with_matches(taken_back).with_team(replace(team, left_in=event.current)))


def _empty_wins(event: Event, team: Team) -> list[Match]:
    """The walkovers that it has only because the other team withdrew first, and so loses if it withdraws too.

    A round robin gives them all at once. Elsewhere, those from before its last game stand: it was there for them.
    """
    found = []
    for match in reversed(event.of_team(event.current, team.key)):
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
    return not event.has_started or not (event.is_over or event.stage.kind.is_knockout)


def with_team_back(event: Event, team: Team) -> Event:
    if not may_come_back(event, team):
        raise EventError(f"{team.name} cannot come back now. If they never left, use Undo.")
    back = event.with_team(replace(team, left_in=None))
    if not event.has_started:
        return back
    field = event.fields[-1]
    back = back.with_field(replace(field, seeds=tuple(dict.fromkeys((*field.seeds, team.key)))))
    if event.stage.kind == StageKind.ROUND_ROBIN:
        own = event.of_team(event.current, team.key)
        forfeited = [match for match in own if not match.was_played and match.goes_on != team.key]
        # The others are drawn afresh, in the rounds to come.
        against_leavers = [match for match in forfeited if match.other(team.key) in back.withdrawn]
        back = back.without(forfeited).with_matches(replace(match, result=None) for match in against_leavers)
    return advance(_with_idle_teams_paired(back))


def with_teams_swapped(event: Event, one: Team, other: Team) -> Event:
    """Gives each of the two teams the other's place in the draw."""
    if one == other:
        raise EventError("Choose two different teams.")
    for team in (one, other):
        if not _is_in_the_draw(event, team):
            raise EventError(f"{team.name} are not in the draw.")
    if any({one.key, other.key} == set(match.teams) for match in event.at_tables.values()):
        raise EventError(f"{one.name} and {other.name} are playing each other, so a swap would change nothing.")
    swap = _swapped_in_the_bracket if event.stage.kind.is_knockout else _swapped_in_matches
    return swap(event, one, other)


def successors(before: Event, after: Event, one: Team, other: Team) -> tuple[tuple[str, str], ...]:
    """After a swap, the keys of each match that it took from a table, and of the one in its place."""
    trade = {one.key: other.key, other.key: one.key}
    new = {frozenset(match.teams): match.key for match in after.unfinished if match.key not in before.matches}
    dropped = (match for match in before.at_tables.values() if match.key not in after.matches)
    pairs = ((match.key, new.get(frozenset(trade.get(team, team) for team in match.teams))) for match in dropped)
    return tuple((old, key) for old, key in pairs if key)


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
                if slot.match and slot.match.result:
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

"""A mixer: partners change every round. Its draws depend on who is there, and never on the results."""

from collections import defaultdict
from collections.abc import Sequence

from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import BracketSide, Match, MatchPlace, entrants_in

from . import seating, whist
from .seating import Roster, Round

AT_A_TABLE = 4


def draws(event: Event) -> list[Match]:
    """The next round, if it is due. Whoever sits it out has a bye."""
    return [] if event.unfinished else rounds_to_come(event, 1)


def rounds_to_come(event: Event, most: int) -> list[Match]:
    """Returns the matches of the next rounds, as they will be drawn if nobody comes or goes."""
    people = event.fields[-1].teams
    numbers = {person: number for number, person in enumerate(people)}
    roster = _roster(event, numbers)
    rounds = _rounds_so_far(event, numbers)
    planned = event.stage.rounds or 0
    if len(roster.present) < AT_A_TABLE or event.fields[-1].is_closed:
        return []
    matches = []
    for _ in range(min(most, planned - len(rounds))):
        rounds.append(_from_a_design(roster, rounds) or seating.next_round(roster, rounds, planned - len(rounds)))
        groups = [*rounds[-1].tables, *([player] for player in rounds[-1].out)]
        for number, group in enumerate(groups, 1):
            place = MatchPlace(BracketSide.MAIN, len(rounds), number)
            matches.append(match_of(event, place, [people[player] for player in group]))
    return matches


def match_of(event: Event, place: MatchPlace, people: Sequence[str]) -> Match:
    """The first two are partners. One alone sits out."""
    sides = [event.side_of(people[first : first + 2]) for first in range(0, len(people), 2)]
    return event.drawn(place, *sides)


def _roster(event: Event, numbers: dict[str, int]) -> Roster:
    present = event.still_in(event.current)
    together: list[tuple[int, int]] = []
    apart: list[tuple[int, int]] = []
    for couple in event.couples:
        one, other = couple.players
        if one in present and other in present:
            (together if couple.is_together else apart).append((numbers[one], numbers[other]))
    return Roster([numbers[person] for person in present], together, apart)


def _rounds_so_far(event: Event, numbers: dict[str, int]) -> list[Round]:
    tables = defaultdict[int, list[whist.Four]](list)
    out = defaultdict[int, list[int]](list)
    for match in event.meetings(event.current):
        players = tuple(numbers[person] for side in match.teams for person in entrants_in(side))
        if match.is_bye:
            out[match.place.round] += players
        else:
            tables[match.place.round].append(players)
    last = max((*tables, *out), default=0)
    return [Round(tuple(tables[number]), tuple(out[number])) for number in range(1, last + 1)]


def _from_a_design(roster: Roster, earlier: Sequence[Round]) -> Round | None:
    """None unless every round so far has followed the whist design for those who are here."""
    if roster.together or roster.apart or not whist.has_a_design(len(roster.present)):
        return None
    design = whist.design(len(roster.present))
    players = dict(zip(_around_the_tables(design[0], len(roster.present)), roster.present, strict=True))
    rounds = []
    for number in range(len(earlier) + 1):
        tables = tuple(tuple(players[each] for each in table) for table in design[number % len(design)])
        rounds.append(Round(tables, tuple(set(roster.present).difference(*tables))))
    for designed, played in zip(rounds, earlier, strict=False):
        if set(designed.partnerships) != set(played.partnerships):
            return None
    return rounds[-1]


def _around_the_tables(tables: Sequence[whist.Four], players: int) -> list[int]:
    """Whoever sits out comes first, since the last on a list may have just walked in. Then each table, clockwise."""
    seated = [table[seat] for table in tables for seat in (0, 2, 1, 3)]
    return [*(player for player in range(players) if player not in seated), *seated]

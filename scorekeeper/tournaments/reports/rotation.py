"""A club night's whole rotation, for the chart on the wall and each player's tally card."""

from dataclasses import dataclass
from itertools import groupby

from scorekeeper.engine.words import alphabetical
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match, entrants_in
from scorekeeper.tournaments.pairings.mixer import rounds_to_come
from scorekeeper.tournaments.stages import MOST_ROUNDS


@dataclass(frozen=True)
class RotationRound:
    number: int
    tables: dict[int, Match]
    out: list[str]
    """Their names."""


@dataclass(frozen=True)
class TallyLine:
    round: int
    table: int | None = None
    """None in a round that they do not play."""
    partner: str = ""
    opponents: str = ""


def rotation(event: Event) -> list[RotationRound]:
    """Returns the rounds so far, and those to come as they will be if nobody comes or goes."""
    matches = [*event.meetings(event.current), *rounds_to_come(event, MOST_ROUNDS)]
    rounds = []
    for number, of_round in groupby(matches, lambda match: match.place.round):
        tables: dict[int, Match] = {}
        out = []
        for match in of_round:
            if match.is_bye:
                out.append(event.names[match.teams[0]])
            else:
                # With too few tables, two matches of a round take turns at one.
                tables[match.table if match.table and match.table not in tables else match.place.number] = match
        rounds.append(RotationRound(number, tables, out))
    return rounds


def tally_cards(event: Event) -> list[tuple[str, list[TallyLine]]]:
    """Returns the name and the lines of each who is here, in alphabetical order."""
    rounds = rotation(event)
    people = sorted(event.still_in(event.current), key=lambda person: alphabetical(event.names[person]))
    return [(event.names[person], [_line(event, each, person) for each in rounds]) for person in people]


def _line(event: Event, of_round: RotationRound, person: str) -> TallyLine:
    for table, match in of_round.tables.items():
        if person in match.entrants:
            side = match.side_with(person)
            (partner,) = set(entrants_in(side)) - {person}
            return TallyLine(of_round.number, table, event.names[partner], event.names[match.other(side)])
    return TallyLine(of_round.number)

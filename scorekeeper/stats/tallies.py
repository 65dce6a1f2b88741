"""What one game adds to the statistics of a player or a partnership."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby

from scorekeeper.engine.rules.bids import BLIND_NIL, WITH_PARTNER
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet
from scorekeeper.engine.typed import name_key

Seated = tuple[ScoreRow, tuple[int, ...]]
"""A hand, and the seats that a side had in it."""


@dataclass
class PlayerOrPair:
    """A named player, or a named partnership."""

    names: list[str]
    team: int
    """The last that it played for, whose result it shares."""
    hands: list[Seated] = field(default_factory=list)
    """Each scored hand that it played."""


def sides_of(sheet: Scoresheet) -> list[PlayerOrPair]:
    """Those who played a scored hand, and those who are seated now."""
    sides: dict[frozenset[str], PlayerOrPair] = {}

    def seat(table: Table) -> list[tuple[PlayerOrPair, tuple[int, ...]]]:
        seated = []
        for seats in dict.fromkeys((*((each,) for each in range(table.size)), *table.teams)):
            names = sorted((table.players[each] for each in seats), key=name_key)
            if not any(map(table.is_nobody, names)):
                side = sides.setdefault(frozenset(map(name_key, names)), PlayerOrPair(names, 0))
                side.team = table.team_of(seats[0])
                seated.append((side, seats))
        return seated

    scored = (row for row in sheet.rows if row.counted and row.hand.is_scored)
    for _, stretch in groupby(scored, key=lambda row: row.table.players):
        rows = list(stretch)
        for side, seats in seat(rows[0].table):
            side.hands += ((row, seats) for row in rows)
    seat(sheet.table)
    return list(sides.values())


@dataclass(frozen=True)
class Tally:
    finished: int = 0
    won: int = 0
    lost: int = 0
    comeback: int = 0
    """The furthest behind the leader in a game that was then won."""
    hands: int = 0
    """Those that were bid. In the others, bags are impossible or seldom remembered."""
    bags: int = 0
    contracts: int = 0
    made: int = 0
    bids: int = 0
    """The hands that `tricks_bid` is the sum of."""
    tricks_bid: int = 0
    counts: int = 0
    """The hands that `tricks` is the sum of."""
    tricks: int = 0
    nils: int = 0
    nils_made: int = 0
    blind_nils: int = 0
    blind_nils_made: int = 0


def tally(sheet: Scoresheet, side: PlayerOrPair) -> Tally:
    """Contracts and bags are always the team's."""
    team = side.team
    outcome = sheet.outcome
    sums = Counter[str]()
    for row, seats in side.hands:
        sums.update(_hand_figures(row, seats))
    bids = _own_bids(side, sheet.game)
    tricks = _own_tricks(side, sheet.game)
    sums.update(bids=len(bids), tricks_bid=sum(bids), counts=len(tricks), tricks=sum(tricks))
    if outcome:
        won = outcome.winner == team
        faced = (
            max(standing.totals) - standing.totals[team]
            for row, seats in side.hands
            for standing in (row.before, row.after)
            if row.table.team_of(seats[0]) == team
        )
        lost = not won and outcome.winner is not None
        sums.update(finished=1, won=int(won), lost=int(lost), comeback=max(faced, default=0) if won else 0)
    return Tally(**sums)


def _own_bids(side: PlayerOrPair, game: Game) -> list[int]:
    """Its number bid in each hand that can go into an average."""
    bid_one_by_one = not game.table.rules.partners_bid_together
    hands = [(row, seats) for row, seats in side.hands if row.hand.bids]
    bids = []
    for row, seats in _fair_sample(hands, _knows_own_bid, bid_one_by_one):
        numbers = [bid.tricks for seat in seats if (bid := row.hand.bids[seat]) and bid.is_figure]
        if numbers:
            bids.append(sum(numbers))
    return bids


def _own_tricks(side: PlayerOrPair, game: Game) -> list[int]:
    """Its tricks in each hand that can go into an average."""
    hands = [(row, seats) for row, seats in side.hands if row.hand.took]
    sample = _fair_sample(hands, _knows_own_tricks, game.tricks_by_player)
    return [row.hand.tricks_of(seats) for row, seats in sample]


def _knows_own_bid(row: ScoreRow, seat: int) -> bool:
    team = row.table.teams[row.table.team_of(seat)]
    return all(row.hand.bids[member] != WITH_PARTNER for member in team)


def _knows_own_tricks(row: ScoreRow, seat: int) -> bool:
    return row.hand.own_tricks(row.table, seat) is not None


def _fair_sample(hands: list[Seated], knows: Callable[[ScoreRow, int], bool], is_usually_known: bool) -> list[Seated]:
    """The hands in which a side's own figure is known, but not only because of a Nil.

    A table that gives one figure for a team splits it when somebody goes Nil, and those hands are not typical. So they
    count only if the game's other hands are known too or, where it has no others, if that `is_usually_known`.
    """
    if all(seats in row.table.teams for row, seats in hands):
        return hands
    known = [(row, seats) for row, seats in hands if knows(row, seats[0])]
    ordinary = [row for row, _ in hands if not _has_a_nil(row)]
    known_ordinary = [(row, seats) for row, seats in known if not _has_a_nil(row)]
    is_always_known = len(known_ordinary) == len(ordinary) if ordinary else is_usually_known
    return known if is_always_known else known_ordinary


def _has_a_nil(row: ScoreRow) -> bool:
    return any(bid and bid.is_nil for bid in row.hand.bids)


def _hand_figures(row: ScoreRow, seats: tuple[int, ...]) -> Counter[str]:
    hand = row.hand
    if not hand.bids:
        return Counter()
    score = row.scores[row.table.team_of(seats[0])]
    figures = Counter(hands=1, bags=score.new_bags)
    if score.contract:
        figures.update(contracts=1, made=0 if score.was_set else 1)
    for seat in hand.nils(seats):
        name = "blind_nils" if hand.bids[seat] == BLIND_NIL else "nils"
        figures[name] += 1
        if seat in score.nils_made:
            figures[f"{name}_made"] += 1
    return figures

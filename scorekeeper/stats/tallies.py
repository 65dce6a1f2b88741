"""What one game adds to the statistics of a player or a partnership."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.engine.rules.bids import BLIND_NIL, WITH_PARTNER
from scorekeeper.engine.scoring.scoresheet import Row, Scoresheet

from .sides import Side


@dataclass(frozen=True)
class Tally:
    finished: int = 0
    won: int = 0
    lost: int = 0
    comeback: int = 0
    """The furthest behind the leader in a game that was then won."""
    hands: int = 0
    bags: int = 0
    contracts: int = 0
    made: int = 0
    bids: int = 0
    """Hands in which this side's own number bid is known."""
    tricks_bid: int = 0
    counts: int = 0
    """Hands in which this side's own tricks are known."""
    tricks: int = 0
    nils: int = 0
    nils_made: int = 0
    blind_nils: int = 0
    blind_nils_made: int = 0


def tally(sheet: Scoresheet, side: Side) -> Tally:
    """Contracts and bags are always the team's."""
    team, outcome = side.team, sheet.outcome
    sums = Counter[str]()
    for row, seats in side.hands:
        sums.update(_hand_figures(row, seats))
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


@lru_cache(maxsize=4096)
def _hand_figures(row: Row, seats: tuple[int, ...]) -> Counter[str]:
    """Kept, because every tap adds up all the hands again."""
    table, hand, team = row.table, row.hand, row.table.team_of(seats[0])
    score, whole_team = row.scores[team], seats == table.teams[team]
    figures = Counter(hands=1, bags=score.new_bags)
    if hand.bids and score.contract:
        figures.update(contracts=1, made=0 if score.was_set else 1)
    bids = [bid for seat in seats if hand.bids and (bid := hand.bids[seat]) and bid.is_figure]
    if bids and (whole_team or all(hand.bids[seat] != WITH_PARTNER for seat in table.teams[team])):
        figures.update(bids=1, tricks_bid=sum(bid.tricks for bid in bids))
    if hand.took and (whole_team or hand.own_tricks(table, seats[0]) is not None):
        figures.update(counts=1, tricks=hand.tricks_of(seats))
    for seat in hand.nils(seats):
        name = "blind_nils" if hand.bids[seat] == BLIND_NIL else "nils"
        figures[name] += 1
        if seat in score.nils_made:
            figures[f"{name}_made"] += 1
    return figures

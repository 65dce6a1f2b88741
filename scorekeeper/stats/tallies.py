"""What one game adds to the statistics of a player or a partnership."""

from collections import Counter
from dataclasses import dataclass

from scorekeeper.engine.rules.bids import BLIND_NIL, WITH_PARTNER
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.scoresheet import Row, Scoresheet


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


def tally(sheet: Scoresheet, seats: tuple[int, ...]) -> Tally:
    """`seats` is one player or one whole team. Contracts and bags are always the team's."""
    team, outcome = sheet.table.team_of(seats[0]), sheet.outcome
    sums = Counter[str]()
    for row in sheet.rows:
        if row.counted and not row.hand.thrown_in:
            sums.update(_hand_figures(sheet.table, row, seats))
    if outcome:
        won = outcome.winner == team
        deficit = max((max(row.after.totals) - row.after.totals[team] for row in sheet.rows), default=0)
        sums.update(
            finished=1, won=int(won), lost=int(not won and outcome.winner is not None), comeback=deficit if won else 0
        )
    return Tally(**sums)


def _hand_figures(table: Table, row: Row, seats: tuple[int, ...]) -> Counter[str]:
    hand, team = row.hand, table.team_of(seats[0])
    score, whole_team = row.scores[team], seats == table.teams[team]
    figures = Counter(hands=1, bags=score.new_bags)
    if hand.bids and score.contract:
        figures.update(contracts=1, made=0 if score.was_set else 1)
    bids = [bid for seat in seats if hand.bids and (bid := hand.bids[seat]) and bid.is_figure]
    if bids and (whole_team or all(hand.bids[seat] != WITH_PARTNER for seat in table.teams[team])):
        figures.update(bids=1, tricks_bid=sum(bid.tricks for bid in bids))
    if whole_team or hand.own_tricks(table, seats[0]) is not None:
        figures.update(counts=1, tricks=hand.tricks_of(seats))
    for seat in hand.nils(seats):
        name = "blind_nils" if hand.bids[seat] == BLIND_NIL else "nils"
        figures[name] += 1
        if seat in score.nils_made:
            figures[f"{name}_made"] += 1
    return figures

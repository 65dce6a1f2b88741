"""One hand from a score kept on paper, with the bags that each team already had."""

from collections.abc import Sequence

from flask import request

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid, Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.game import Game, Hand, Start

from .hand import HandFigures
from .scores import TeamFigures


class LoneHandForm(HandFigures, TeamFigures):
    def __init__(self, table: Table, bags: Sequence[int] = ()) -> None:
        # The address names the rules and the table even before anything is typed.
        self.was_sent = any(name.startswith(("bid", "took")) for name in request.args)
        offered = {f"bags{team}": str(number) for team, number in enumerate(bags) if number}
        super().__init__(table, formdata=request.args if self.was_sent else None, **offered)

    def game(self) -> Game:
        """A game of this hand alone. Where the first hand bids itself, a hand with no bids is taken for that one."""
        table, (bids, took), bags = self.table, self.figures(), self._numbers("bags")
        if table.rules.first_hand_bids_itself and not any(bids):
            if any(bags):
                raise GameError(
                    "Nobody has bags before the first hand. Clear the bags or, for a later hand, give the bids."
                )
            bids, start = (), None
        else:
            # A game with a start is past its first hand.
            zeros = (0,) * len(bags)
            bids, start = _all_bids(table, bids), Start(zeros, bags, zeros)
        if set(took) == {None}:
            raise GameError(f"Give the {table.word.plural} that were taken.")
        return checked(Game(table, dealer=0, hands=(Hand(bids, took),), start=start))


def _all_bids(table: Table, bids: Bids) -> Bids:
    if not any(bids):
        raise GameError("Give the bids.")
    return tuple(bid or _bid_left_out(table, bids, seat) for seat, bid in enumerate(bids))


def _bid_left_out(table: Table, bids: Bids, seat: int) -> Bid:
    """It is in a partner's where one figure is the team's whole bid. Anywhere else it may have been forgotten."""
    team = table.team_of(seat)
    given = [bid for partner in table.teams[team] if (bid := bids[partner])]
    figures = [bid for bid in given if bid.is_figure]
    if any(table.rules.bidding == "team" or bid.is_blind for bid in figures):
        return WITH_PARTNER
    advice = " If it is part of a partner's, choose “In partner's”." if figures else ""
    raise GameError(f"Give the bid of {table.players[seat] if given else table.labels[team]}.{advice}")

"""Why is that the score? For a hand that is in no stored game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid, Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.game import Game, Hand, Start
from scorekeeper.engine.scoring.scoresheet import ScoreRow, hand_warnings, score_game
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.hand import HandFigures
from scorekeeper.web.forms.scores import TeamFigures
from scorekeeper.web.routes import with_or_without_game

from .dispute import current_dispute

blueprint = Blueprint("score", __name__)


class LoneHandForm(HandFigures, TeamFigures):
    """One hand from a score kept on paper, with the bags that each team already had."""

    def __init__(self, table: Table, bags: Sequence[int] = ()) -> None:
        # The address names the rules and the table even before anything is typed.
        self.was_sent = any(name.startswith(("bid", "took")) for name in request.args)
        offered = {f"bags{team}": str(number) for team, number in enumerate(bags) if number}
        super().__init__(table, formdata=request.args if self.was_sent else None, **offered)

    def game(self) -> Game:
        """A game of this hand alone. Where the first hand bids itself, a hand with no bids is taken for that one."""
        table = self.table
        bids, took = self.figures()
        bags = self._numbers("bags")
        if table.rules.first_hand_bids_itself and not any(bids):
            if any(bags):
                raise GameError(
                    "Nobody has bags before the first hand. Clear the bags or, for a later hand, give the bids."
                )
            bids = ()
            start = None
        else:
            # A game with a start is past its first hand.
            zeros = (0,) * len(bags)
            bids = _all_bids(table, bids)
            start = Start(zeros, bags, zeros)
        if set(took) == {None}:
            raise GameError(f"Give the {table.word.plural} that were taken.")
        return checked(Game(table, dealer=0, hands=(Hand(bids, took),), start=start))


def _all_bids(table: Table, bids: Bids) -> Bids:
    if not any(bids):
        raise GameError("Give the bids.")
    return tuple(bid or _bid_left_out(table, bids, seat) for seat, bid in enumerate(bids))


def _bid_left_out(table: Table, bids: Bids, seat: int) -> Bid:
    """Returns `WITH_PARTNER` if a partner's number is the team's whole bid. Otherwise it asks for the bid."""
    team = table.team_of(seat)
    given = [bid for partner in table.teams[team] if (bid := bids[partner])]
    figures = [bid for bid in given if bid.is_figure]
    if any(table.rules.partners_bid_together or bid.is_blind for bid in figures):
        return WITH_PARTNER
    advice = " If it is part of a partner's, choose “In partner's”." if figures else ""
    raise GameError(f"Give the bid of {table.players[seat] if given else table.labels[team]}.{advice}")


@with_or_without_game(blueprint, "/settle/score")
@needs(Role.WATCHER)
def page() -> ResponseReturnValue:
    dispute = current_dispute()
    form = LoneHandForm(dispute.table, dispute.stored.sheet.standing.bags if dispute.stored else ())
    draw = partial(render_template, "referee/score.html", dispute=dispute, form=form)
    if not form.was_sent:
        return draw()
    try:
        (row,) = score_game(form.game()).rows
    except ScorekeeperError as error:
        return draw(error=str(error)), status_of(error)
    return draw(row=row, warnings=_warnings(row), others=under_other_presets(row))


def _warnings(row: ScoreRow) -> list[str]:
    """Those that the hand alone can show: neither its number nor who was behind is known."""
    table = replace(row.table, rules=replace(row.table.rules, blind_deficit=0))
    warnings = hand_warnings(table, row.hand, row.number, row.before)
    return [warning.removeprefix(f"Hand {row.number}: ") for warning in warnings]

"""Suggest a bid. A hand's cards travel in the request body and are never kept."""

from flask import Blueprint, render_template

from scorekeeper import coach
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.keypad import next_ask
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.tables import rule_sets
from scorekeeper.web.referee.dispute import Dispute, current_dispute
from scorekeeper.web.referee.pickers.own_hand import OwnHand
from scorekeeper.web.routes import with_or_without_game

blueprint = Blueprint("coach", __name__)


@with_or_without_game(blueprint, "/coach", ["GET", "POST"])
@needs(Role.WATCHER)
def page() -> str:
    dispute = current_dispute()
    picker = OwnHand(dispute)
    suggestion = None
    table = picker.table
    held = picker.held
    seat = picker.seat("seat")
    if seat is None:
        seat = next_ask(dispute.game).seats[0] if dispute.stored else 0
    situation = _situation(dispute, seat)
    try:
        if len(held) == table.tricks and coach.covers(table) and not situation.bids_itself:
            suggestion = coach.suggest_bid(table, held, situation)
    except ScorekeeperError as error:
        picker.error = str(error)
    picker.fields["seat"] = str(seat)
    context = {"suggestion": suggestion, "covered": coach.covers(table), "bids_itself": situation.bids_itself}
    return render_template(
        "practice/suggest.html", dispute=dispute, table=table, picker=picker, rule_sets=rule_sets(), **context
    )


def _situation(dispute: Dispute, seat: int) -> coach.Situation:
    if dispute.stored is None:
        return coach.Situation()
    game = dispute.game
    standing = dispute.stored.sheet.standing
    number = game.open_number
    bids = game.hand(number).bids
    dealer = game.dealer_of(number)
    return coach.Situation(seat, bids, standing.totals, standing.bags, dealer, standing.sets, game.bids_itself(number))

"""A false bid in Whiz or Mirrors, from the spades that the table has seen."""

from flask import Blueprint, render_template

from scorekeeper.engine.referee.findings import review_hand
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.web.access import Role, needs
from scorekeeper.web.routes import with_or_without_game

from .dispute import current_dispute
from .offers import penalty_offers
from .pickers.spades import SpadesHeld

blueprint = Blueprint("false_bid", __name__)


@with_or_without_game(blueprint, "/settle/bid")
@needs(Role.WATCHER)
def page() -> str:
    """The table has just said whose each card is, so there is nothing to ask it before the verdict."""
    dispute = current_dispute()
    picker = SpadesHeld(dispute)
    play = picker.play
    review = review_hand(dispute.table, dispute.dealer, Hand(dispute.hand.bids, play=play))
    offers = []
    for finding in review.findings:
        offers += penalty_offers(dispute, (finding.seat or 0,), Offence.FALSE_BID, play)
    return render_template("referee/false_bid.html", dispute=dispute, picker=picker, review=review, offers=offers)

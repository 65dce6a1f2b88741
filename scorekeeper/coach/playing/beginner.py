"""Easy plays as a beginner does: for the trick in front of it, with no thought of bags or of the opponents' Nil."""

from scorekeeper.coach.view import Choice, SeatView
from scorekeeper.engine.cards import SUIT_NAMES

from .aims import aims_of
from .deductions import Deductions
from .player import CLUB_ROUND, only_card


def easy_card(view: SeatView) -> Choice:
    known = Deductions(view, counts_every_card=False)
    if choice := only_card(known):
        return choice
    lowest = known.legal[0]
    if known.is_club_round:
        return Choice(lowest, f"{CLUB_ROUND} the weakest card is thrown away.")
    if view.seat in aims_of(view).live_nils:
        return Choice(lowest, "A Nil must lose every trick, and the lowest card feels safest.")
    if not view.trick:
        highest = max(known.legal, key=known.deck.rank.__getitem__)
        return Choice(highest, "High cards win tricks, so the highest goes first.")
    return _grab(known) if known.winners else Choice(lowest, "This trick cannot be won, so the lowest card goes.")


def _grab(known: Deductions) -> Choice:
    winners = known.winners
    is_ours = known.winner == known.partner and known.partner not in aims_of(known.view).live_nils
    if is_ours and known.losers and not known.still_to_play:
        return Choice(known.legal[0], "Partner is winning the trick, so the lowest card will do.")
    if not known.follows(winners[0]):
        return Choice(winners[0], f"With no {SUIT_NAMES[known.led]}s left, a chance to trump is too good to miss.")
    if is_ours:
        return Choice(winners[-1], "Partner is ahead, but a higher card feels safer.")
    return Choice(winners[-1], "The highest card feels like the surest way to win the trick.")

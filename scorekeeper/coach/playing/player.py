"""The cards that Hard, Medium and Easy play."""

from scorekeeper.coach.view import Choice, SeatView
from scorekeeper.engine.cards import SUIT_NAMES, Card
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import Bids

from .aims import Aims, aims_of
from .deductions import Deductions
from .nils import attack_nil, cover, keep_cover, lead_to_cover, needs_cover, stay_under
from .tricks import duck, play_to_win

CLUB_ROUND = "Only a club can win the first trick, so"


def hard_card(view: SeatView) -> Choice:
    known = Deductions(view)
    return only_card(known) or _by_rule_of_thumb(known, aims_of(view, known.top_trumps))


def medium_card(view: SeatView) -> Card:
    """It comes with no reason, as one drawn from Medium's short memory could be false."""
    known = Deductions(view, counts_every_card=False)
    choice = only_card(known) or _by_rule_of_thumb(known, aims_of(view))
    return choice.card


def only_card(known: Deductions) -> Choice | None:
    return Choice(known.legal[0], "It is the only legal card.") if len(known.legal) == 1 else None


def _by_rule_of_thumb(known: Deductions, aims: Aims) -> Choice:
    """Plays for the first aim that applies.

    In order: its own Nil, leaving an opponent's Nil with the trick, covering a partner's Nil, attacking an
    opponent's, and then winning tricks or ducking bags.
    """
    is_nil = known.view.seat in aims.live_nils
    is_covering = known.partner in aims.live_nils
    if known.is_club_round:
        if is_nil:
            card = known.legal[-1]
            return Choice(card, f"{CLUB_ROUND} the Nil is safely rid of its highest {known.suit_name(card)}.")
        return Choice(known.legal[0], f"{CLUB_ROUND} the weakest card is thrown away.")
    if is_nil:
        return duck(known, aims)
    if choice := stay_under(known, aims):
        return choice
    if is_covering and not known.view.trick:
        return lead_to_cover(known)
    if is_covering and needs_cover(known):
        return cover(known)
    for bidder in () if aims.needs_every_chance else aims.live_nils:
        if bidder in known.opponents and (choice := attack_nil(known, aims, bidder)):
            return choice
    if is_covering:
        return keep_cover(known, aims)
    return play_to_win(known, aims) if aims.wants_tricks else duck(known, aims)


def play_rest(position: Position, bids: Bids = (), bags: tuple[int, ...] = ()) -> Play:
    """Hard in every seat. Each is shown its own seat's view, and never the position."""
    return position.played_out(lambda now: hard_card(SeatView.of(now, bids, bags)).card)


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
    return _grab(known) if known.winners else Choice(lowest, "This trick can't be won, so the lowest card goes.")


def _grab(known: Deductions) -> Choice:
    winners = known.winners
    is_ours = known.winner == known.partner and known.partner not in aims_of(known.view).live_nils
    if is_ours and known.losers and not known.still_to_play:
        return Choice(known.legal[0], "Partner is winning the trick, so the lowest card will do.")
    if not known.follows(winners[0]):
        return Choice(winners[0], f"With no {SUIT_NAMES[known.led]}s left, a chance to cut is too good to miss.")
    if is_ours:
        return Choice(winners[-1], "Partner is ahead, but a higher card feels safer.")
    return Choice(winners[-1], "The highest card feels like the surest way to win the trick.")

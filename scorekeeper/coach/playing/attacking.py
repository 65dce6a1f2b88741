"""How to play against an opponent's Nil. None means that the Nil has no bearing on this card."""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, Card

from .aims import Aims
from .deductions import Deductions
from .ducking import most_dangerous, surest_loser
from .winning import least_useful

STAY_UNDER = "An opponent who bid Nil is winning the trick, and staying under may break that Nil."
# A partner's Nil that has yet to play needs this many unseen cards under the best one, to be left without cover.
_ROOM_TO_DUCK = 2


def stay_under(known: Deductions, aims: Aims) -> Choice | None:
    """Leaves the trick with an opponent's Nil, which is worth more than any trick of a contract."""
    if known.winner not in known.opponents or known.winner not in aims.live_nils or not known.losers:
        return None
    is_partner_at_risk = (
        known.partner in aims.live_nils
        and known.partner in known.still_to_play
        and not known.is_out_of(known.partner, known.led)
        and known.below(known.best) < min(_ROOM_TO_DUCK, known.above(known.best))
    )
    return None if is_partner_at_risk and known.winners else Choice(_loser(known, aims), STAY_UNDER)


def attack_nil(known: Deductions, aims: Aims, bidder: int) -> Choice | None:
    if not known.view.trick:
        followed = [card for card in known.legal if not known.is_out_of(bidder, known.deck.suit[card])]
        if not followed or not known.above(card := surest_loser(known, followed)):
            return None
        return Choice(card, "An opponent bid Nil and may be forced to beat this lead.")
    if bidder not in known.still_to_play or known.is_out_of(bidder, known.led):
        return None
    is_high = known.above(known.best) < known.below(known.best)
    # A high trump that is held back still wins later, but a side winner may be trumped.
    takes_it_now = is_high and aims.wants_tricks and known.led != SPADES
    if not known.follows(known.best) or not known.above(known.best) or takes_it_now:
        return None
    if known.losers:
        card = _loser(known, aims)
        return Choice(card, why_keep_it_low(known, card))
    lowest = known.legal[0]
    return Choice(lowest, why_keep_it_low(known, lowest)) if known.follows(lowest) and known.above(lowest) else None


def why_keep_it_low(known: Deductions, card: Card) -> str:
    how = (
        "the trick is kept low"
        if known.follows(card)
        else f"a {known.suit_name(card)} is thrown away, which cannot win"
    )
    return f"An opponent who bid Nil has yet to play, so {how}."


def _loser(known: Deductions, aims: Aims) -> Card:
    """Low cards are the weapon against a Nil, but a seat that covers one, or needs every trick, keeps its high ones."""
    losers = known.losers
    if known.partner in aims.live_nils or aims.needs_every_chance:
        return card if (card := least_useful(known)) in losers else losers[0]
    return losers[-1] if known.follows(losers[0]) else most_dangerous(known, losers)

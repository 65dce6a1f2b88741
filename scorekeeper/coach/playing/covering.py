"""How to play beside a partner's Nil."""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import Card

from .aims import Aims
from .deductions import Deductions
from .winning import least_useful, play_to_win

# With no more than this share of a suit's unseen cards above the best one, a Nil can be trusted to get under it.
_HIGH_ENOUGH = 0.15


def needs_cover(known: Deductions) -> bool:
    """Whether the Nil may be left with this trick, and this seat can do something about it."""
    winners = known.winners
    if not winners or known.winner == known.partner:
        return bool(winners)
    if known.partner not in known.still_to_play:
        return False
    if known.is_out_of(known.partner, known.led):
        return _may_be_overtrumped(known)
    if not known.follows(known.best) or _is_high(known, known.best):
        return False
    return not known.follows(winners[-1]) or known.above(winners[-1]) < known.above(known.best)


def cover(known: Deductions) -> Choice:
    winners = known.winners
    if known.winner == known.partner:
        return Choice(winners[0], "Partner bid Nil and is winning the trick, so the cheapest card overtakes.")
    if _may_be_overtrumped(known):
        return Choice(
            known.cheapest_equal(winners), "Partner may have to play a spade too, so the trump is a high one."
        )
    if not known.follows(winners[0]):
        return Choice(winners[0], "Trumping lets partner shed a high card and keep the Nil.")
    enough = [card for card in winners if _is_high(known, card)]
    card = enough[0] if enough else known.cheapest_equal(winners)
    return Choice(card, "A higher card gives partner's Nil more room to duck under it.")


def lead_to_cover(known: Deductions) -> Choice:
    for card in known.legal:
        if (known.partner, known.deck.suit[card]) in known.voids and not known.is_trump(card):
            return Choice(card, f"Partner has no {known.suit_name(card)}s and can shed a card that endangers the Nil.")
    top = min(known.legal, key=lambda card: (known.above(card), -len(known.suit_mates(card))))
    card = next((card for card in known.suit_mates(top) if _is_high(known, card)), top)
    return Choice(card, "Leading from the strongest suit gives partner's Nil room to duck.")


def keep_cover(known: Deductions, aims: Aims) -> Choice:
    """For a trick that is no threat to the Nil: it is won only if the contract needs it or the card can be spared."""
    winning = play_to_win(known, aims)
    low = least_useful(known)
    if winning.card == low or (aims.wants_tricks and _can_spend(known, aims, winning.card)):
        return winning
    return Choice(low, "Partner's Nil looks safe on this trick, so the high cards are kept to cover it later.")


def _may_be_overtrumped(known: Deductions) -> bool:
    """Whether this seat has to trump, ahead of a partner who may be left with nothing but spades as well."""
    return known.is_trump(known.legal[0]) and known.can_trump([known.partner], known.led)


def _can_spend(known: Deductions, aims: Aims, card: Card) -> bool:
    is_spare = card != known.suit_mates(card)[-1] or known.is_out_of(known.partner, known.deck.suit[card])
    masters = sum(not known.above(held) for held in known.view.held)
    return is_spare or aims.needs_every_chance or aims.need > masters


def _is_high(known: Deductions, card: Card) -> bool:
    return known.above(card) <= _HIGH_ENOUGH * len(known.unseen[known.deck.suit[card]])

"""How to cover a partner's Nil, and how to attack an opponent's.

A function returns None where the Nil has no bearing on the card.
"""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, Card

from .aims import Aims
from .deductions import Deductions
from .tricks import least_useful, most_dangerous, play_to_win, surest_loser

# With no more than this share of a suit's unseen cards above the best one, a Nil can be trusted to get under it.
_HIGH_ENOUGH = 0.15
# A card that is high enough leaves no more risk than this.
_SMALL_RISK = 0.03
_RISK = "This takes a risk with partner's Nil, and keeps a better cover for later."
_LOOKS_SAFE = "Partner's Nil looks safe on this trick, so the better cards are kept to cover it later."


def risk_to_nil(known: Deductions, card: Card) -> float:
    """About the chance that partner is ahead once both it and this seat have played, if this seat plays `card`.

    Each unseen card is taken to be partner's one time in three. Partner is forced over when it holds a higher card of
    the suit and no lower one.
    """
    best = known.best_after(card)
    if known.partner not in known.still_to_play:
        return float(known.winner == known.partner and best != card)
    led = known.led if known.view.trick else known.deck.suit[card]
    has_only_spades = known.has_only_spades(known.partner)
    suit = SPADES if has_only_spades else led
    if known.is_out_of(known.partner, suit):
        return 0.0
    if known.deck.suit[best] != suit:
        return float(suit == SPADES)
    if known.partner_can_duck(best):
        return 0.0
    above = known.above(best)
    below = known.below(best)
    if has_only_spades and not below:
        return 1.0
    # Whole numbers until the last step, so that every machine gets the same answer.
    return float(2**below * (3**above - 2**above) / 3 ** (above + below))


def needs_cover(known: Deductions) -> bool:
    """Whether the Nil may be left with this trick, and this seat can do something about it."""
    winners = known.winners
    if not winners or known.winner == known.partner:
        return bool(winners)
    if known.partner not in known.still_to_play:
        return False
    if known.is_out_of(known.partner, known.led):
        return _may_be_overtrumped(known)
    if not known.follows(known.best) or _is_high(known, known.best) or known.partner_can_duck(known.best):
        return False
    return not known.follows(winners[-1]) or known.above(winners[-1]) < known.above(known.best)


def cover(known: Deductions) -> Choice:
    winners = known.winners
    if known.winner == known.partner:
        return Choice(winners[0], "Partner bid Nil and is winning the trick, so the cheapest card takes it over.")
    if _may_be_overtrumped(known):
        reason = "Partner may have to play a spade too, so the best trump goes to cover the Nil."
        return Choice(known.cheapest_equal(winners), reason)
    enough = [card for card in winners if not known.follows(card) or _is_high(known, card)]
    card = enough[0] if enough else known.cheapest_equal(winners)
    return Choice(card, _why_raise(known, card))


def lead_to_cover(known: Deductions) -> Choice:
    """Leads the card that partner is least likely to be forced over.

    Among equals, a side suit that partner has run out of comes first, then the suit with most top cards, then the
    longest.
    """

    def cost(card: Card) -> tuple[float, bool, int, int]:
        mates = known.suit_mates(card)
        can_shed = (known.partner, known.deck.suit[card]) in known.voids and not known.is_trump(card)
        if can_shed:
            return risk_to_nil(known, card), False, 0, 0
        top_cards = sum(not known.above(mate) for mate in mates)
        return risk_to_nil(known, card), True, -top_cards, -len(mates)

    card = min(known.legal, key=cost)
    return Choice(card, why_lead_beside_nil(known, card))


def keep_cover(known: Deductions, aims: Aims) -> Choice:
    """For a trick that needs no cover or can get none. It is won if the contract needs it or the card is spare."""
    choice = play_to_win(known, aims)
    low = least_useful(known)
    if choice.card != low and not (aims.wants_tricks and _can_spend(known, aims, choice.card)):
        choice = Choice(low, _LOOKS_SAFE)
    return Choice(choice.card, why_follow_beside_nil(known, choice.card) or choice.reason)


def why_lead_beside_nil(known: Deductions, card: Card) -> str:
    name = known.suit_name(card)
    risk = risk_to_nil(known, card)
    if not risk and known.is_out_of(known.partner, known.deck.suit[card]):
        return f"Partner has no {name}s and can throw off a card that endangers the Nil."
    if not risk and known.above(card):
        return f"Partner was passed a lower {name}, so the Nil can duck under this."
    if not risk:
        return f"No higher {name} is out, so this covers partner's Nil: any {name} can duck under it."
    if known.below(card) > known.above(card) and not known.is_out_of(known.partner, known.deck.suit[card]):
        return f"A high {name} gives partner's Nil room to duck under it."
    if _has_safer_card(known, card):
        return _RISK
    return "No lead is sure to cover partner's Nil, and none is safer than this."


def why_follow_beside_nil(known: Deductions, card: Card) -> str | None:
    """None if the card does nothing for the Nil, and the Nil is in little danger on this trick."""
    goes_ahead = card in known.winners
    if known.winner == known.partner:
        if goes_ahead:
            return "Partner bid Nil and is winning the trick, so this takes it over."
        if not known.winners:
            return "Partner's Nil is winning the trick, and no legal card beats it."
        if known.threats_to(known.best, known.still_to_play):
            return "Partner's Nil is winning the trick, and this leaves it to the last player to take over."
        return "This gives up partner's Nil, and keeps the better cards for the rest of the hand."
    risk = risk_to_nil(known, card)
    if goes_ahead and risk < risk_to_nil(known, known.best):
        return _why_raise(known, card)
    if risk <= _SMALL_RISK:
        return None
    if _has_safer_card(known, card):
        return _RISK
    return "No legal card makes this trick any safer for partner's Nil."


def _why_raise(known: Deductions, card: Card) -> str:
    if known.deck.suit[card] != known.deck.suit[known.best]:
        return "Cutting covers partner's Nil, and lets partner throw off a card that endangers it."
    return "A higher card gives partner's Nil more room to duck under it."


def _has_safer_card(known: Deductions, card: Card) -> bool:
    risk = risk_to_nil(known, card)
    return any(risk_to_nil(known, other) < risk for other in known.legal)


def _may_be_overtrumped(known: Deductions) -> bool:
    """Whether partner may trump too, one of the two has only spades, and this seat has one that can be ducked."""
    is_forced = known.is_trump(known.legal[0]) or known.has_only_spades(known.partner)
    can_cover = known.is_trump(known.legal[-1]) and known.below(known.legal[-1]) > 0
    return is_forced and can_cover and known.can_trump([known.partner], known.led)


def _can_spend(known: Deductions, aims: Aims, card: Card) -> bool:
    is_spare = card != known.suit_mates(card)[-1] or known.is_out_of(known.partner, known.deck.suit[card])
    masters = sum(not known.above(held) for held in known.view.held)
    return is_spare or aims.needs_every_chance or aims.need > masters


def _is_high(known: Deductions, card: Card) -> bool:
    return known.above(card) <= _HIGH_ENOUGH * len(known.unseen[known.deck.suit[card]])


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
    # A high trump that is held back still wins later, but a side winner may get cut.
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

"""How to play when tricks are wanted."""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card

from .deductions import Deductions

# A partner's card with this many unseen cards above it, or more, is too weak to rely on.
_WEAK_CARD = 2


def play_to_win(known: Deductions) -> Choice:
    if not known.view.trick:
        return _lead(known)
    if not known.winners:
        if known.winner == known.partner:
            return _leave_it_to_partner(known)
        return Choice(least_useful(known), "You cannot win this trick, so give up your least useful card.")
    if known.winner == known.partner:
        return _support_partner(known)
    return _contest(known)


def least_useful(known: Deductions) -> Card:
    """The card to give up: low, and if there is a choice of suit, from a short one that guards nothing."""

    def usefulness(card: Card) -> tuple[bool, bool, bool, int]:
        cards = known.suit_mates(card)
        is_guard = len(cards) == known.above(cards[-1]) + 1 <= 3
        length = len(cards) if known.mine[SPADES] else -known.above(card)
        return known.is_trump(card), not known.above(card), is_guard, length

    return min(known.legal, key=usefulness)


def _leave_it_to_partner(known: Deductions) -> Choice:
    card = least_useful(known)
    if card in known.winners:
        return Choice(card, "Every card you may play beats your partner's, so use the lowest.")
    return Choice(card, "Your partner is winning the trick, so keep your better cards.")


def _support_partner(known: Deductions) -> Choice:
    if known.should_hold(known.best):
        return _leave_it_to_partner(known)
    if safe := [card for card in known.winners if known.should_hold(card)]:
        return Choice(safe[0], "The last player could beat your partner's card, so make sure of the trick.")
    card = known.cheapest_equal(known.winners)
    is_real_gain = known.above(known.best) - known.above(card) >= _WEAK_CARD
    if is_real_gain and not known.can_trump(known.opponents_to_play, known.led):
        return Choice(card, "Your partner's card is too low to hold, so make the last player pay to win.")
    return _leave_it_to_partner(known)


def _contest(known: Deductions) -> Choice:
    winners = known.winners
    trumping = known.deck.suit[winners[0]] != known.led
    if not known.still_to_play:
        return Choice(winners[0], "You play last, so win with the cheapest card that does it.")
    if trumping:
        return Choice(winners[0], f"You have no {SUIT_NAMES[known.led]}s, so trump as cheaply as you can.")
    if safe := [card for card in winners if known.should_hold(card)]:
        return Choice(safe[0], "This is your cheapest card that should hold the trick.")
    if known.can_trump(known.opponents_to_play, known.led):
        return Choice(winners[0], "The next player may trump, so go ahead as cheaply as you can.")
    if known.partner in known.still_to_play:
        return Choice(known.legal[0], "You have no sure winner and your partner plays last, so play low.")
    return Choice(known.cheapest_equal(winners), "Play high in third place: make the last player pay to win.")


def _lead(known: Deductions) -> Choice:
    side = [card for card in known.legal if not known.is_trump(card)]
    safe = [card for card in side if not known.can_trump(known.opponents, known.deck.suit[card])]
    if masters := [card for card in safe if not known.above(card)]:
        card = max(masters, key=known.below)
        return Choice(card, f"No higher {_suit_name(known, card)} is out, so win with it before it is trumped.")
    for card in safe:
        if known.can_trump([known.partner], known.deck.suit[card]):
            return Choice(card, f"Your partner has no {_suit_name(known, card)}s and may trump this.")
    trumps = [card for card in known.legal if known.is_trump(card)]
    is_long = 2 * len(trumps) > len(known.unseen[SPADES])
    if trumps and not known.above(trumps[-1]) and (is_long or not safe):
        return Choice(known.cheapest_equal(trumps), "No higher spade is out, so this wins and draws trumps.")
    if not side:
        return Choice(trumps[0], "You hold only spades, so lead low and keep the higher ones.")
    return _quiet_lead(known, safe or side)


def _quiet_lead(known: Deductions, cards: list[Card]) -> Choice:
    for card in cards:
        if known.above(card) == 1 and card != known.suit_mates(card)[-1]:
            return Choice(card, "Only one card beats this. Drive it out, and your next one is the highest.")

    def cost(card: Card) -> tuple[bool, int]:
        mates = known.suit_mates(card)
        exposes_honour = known.above(mates[-1]) == 1
        return exposes_honour, len(mates) if known.mine[SPADES] else -len(mates)

    card = min(cards, key=cost)
    if known.mine[SPADES] and len(known.suit_mates(card)) <= 2:
        return Choice(card, f"Run out of {_suit_name(known, card)}s, so that you can trump them later.")
    return Choice(card, "You have no safe winner to lead, so lead low and keep your better cards.")


def _suit_name(known: Deductions, card: Card) -> str:
    return SUIT_NAMES[known.deck.suit[card]]

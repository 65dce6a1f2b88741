"""How to play when tricks are wanted."""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card

from .deductions import Reading

# A partner's card with this many unseen cards above it, or more, is too weak to rely on.
_WEAK_CARD = 2


def play_to_win(reading: Reading) -> Choice:
    if not reading.view.trick:
        return _lead(reading)
    if not reading.winners:
        if reading.winner == reading.partner:
            return _leave_it_to_partner(reading)
        return Choice(least_useful(reading), "You cannot win this trick, so give up your least useful card.")
    if reading.winner == reading.partner:
        return _support_partner(reading)
    return _contest(reading)


def least_useful(reading: Reading) -> Card:
    """The card to give up: low, and if there is a choice of suit, from a short one that guards nothing."""

    def usefulness(card: Card) -> tuple[bool, bool, bool, int]:
        cards = reading.suit_mates(card)
        is_guard = len(cards) == reading.above(cards[-1]) + 1 <= 3
        length = len(cards) if reading.mine[SPADES] else -reading.above(card)
        return reading.is_trump(card), not reading.above(card), is_guard, length

    return min(reading.legal, key=usefulness)


def _leave_it_to_partner(reading: Reading) -> Choice:
    card = least_useful(reading)
    if card in reading.winners:
        return Choice(card, "Every card you may play beats your partner's, so use the lowest.")
    return Choice(card, "Your partner is winning the trick, so keep your better cards.")


def _support_partner(reading: Reading) -> Choice:
    if reading.should_hold(reading.best):
        return _leave_it_to_partner(reading)
    if safe := [card for card in reading.winners if reading.should_hold(card)]:
        return Choice(safe[0], "The last player could beat your partner's card, so make sure of the trick.")
    card = reading.cheapest_equal(reading.winners)
    is_real_gain = reading.above(reading.best) - reading.above(card) >= _WEAK_CARD
    if is_real_gain and not reading.can_trump(reading.opponents_to_play, reading.led):
        return Choice(card, "Your partner's card is too low to hold, so make the last player pay to win.")
    return _leave_it_to_partner(reading)


def _contest(reading: Reading) -> Choice:
    winners = reading.winners
    trumping = reading.deck.suit[winners[0]] != reading.led
    if not reading.still_to_play:
        return Choice(winners[0], "You play last, so win with the cheapest card that does it.")
    if trumping:
        return Choice(winners[0], f"You have no {SUIT_NAMES[reading.led]}s, so trump as cheaply as you can.")
    if safe := [card for card in winners if reading.should_hold(card)]:
        return Choice(safe[0], "This is your cheapest card that should hold the trick.")
    if reading.can_trump(reading.opponents_to_play, reading.led):
        return Choice(winners[0], "The next player may trump, so go ahead as cheaply as you can.")
    if reading.partner in reading.still_to_play:
        return Choice(reading.legal[0], "You have no sure winner and your partner plays last, so play low.")
    return Choice(reading.cheapest_equal(winners), "Play high in third place: make the last player pay to win.")


def _lead(reading: Reading) -> Choice:
    side = [card for card in reading.legal if not reading.is_trump(card)]
    safe = [card for card in side if not reading.can_trump(reading.opponents, reading.deck.suit[card])]
    if masters := [card for card in safe if not reading.above(card)]:
        card = max(masters, key=reading.below)
        return Choice(card, f"No higher {_suit_name(reading, card)} is out, so win with it before it is trumped.")
    for card in safe:
        if reading.can_trump([reading.partner], reading.deck.suit[card]):
            return Choice(card, f"Your partner has no {_suit_name(reading, card)}s and may trump this.")
    trumps = [card for card in reading.legal if reading.is_trump(card)]
    is_long = 2 * len(trumps) > len(reading.unseen[SPADES])
    if trumps and not reading.above(trumps[-1]) and (is_long or not safe):
        return Choice(reading.cheapest_equal(trumps), "No higher spade is out, so this wins and draws trumps.")
    if not side:
        return Choice(trumps[0], "You hold only spades, so lead low and keep the higher ones.")
    return _quiet_lead(reading, safe or side)


def _quiet_lead(reading: Reading, cards: list[Card]) -> Choice:
    for card in cards:
        if reading.above(card) == 1 and card != reading.suit_mates(card)[-1]:
            return Choice(card, "Only one card beats this. Drive it out, and your next one is the highest.")

    def cost(card: Card) -> tuple[bool, int]:
        mates = reading.suit_mates(card)
        exposes_honour = reading.above(mates[-1]) == 1
        return exposes_honour, len(mates) if reading.mine[SPADES] else -len(mates)

    card = min(cards, key=cost)
    if reading.mine[SPADES] and len(reading.suit_mates(card)) <= 2:
        return Choice(card, f"Run out of {_suit_name(reading, card)}s, so that you can trump them later.")
    return Choice(card, "You have no safe winner to lead, so lead low and keep your better cards.")


def _suit_name(reading: Reading, card: Card) -> str:
    return SUIT_NAMES[reading.deck.suit[card]]

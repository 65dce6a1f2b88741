"""How to play around somebody else's Nil. None means that the Nil has no bearing on this card."""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, SUIT_NAMES

from .deductions import Reading
from .ducking import most_dangerous, surest_loser


def cover_nil(reading: Reading) -> Choice | None:
    if not reading.view.trick:
        return _lead_to_cover(reading)
    winners = reading.winners
    if reading.winner == reading.partner and winners:
        return Choice(winners[0], "Your partner bid Nil and is winning the trick, so overtake.")
    if reading.partner not in reading.still_to_play or not winners:
        return None
    if reading.is_out_of(reading.partner, reading.led) or not reading.above(reading.best):
        return None
    if reading.deck.suit[winners[0]] != reading.led:
        return Choice(winners[0], "Trump, so that your partner can shed a high card and keep the Nil.")
    return Choice(reading.cheapest_equal(winners), "Play high, so that your partner's Nil can duck under it.")


def _lead_to_cover(reading: Reading) -> Choice:
    for card in reading.legal:
        suit = reading.deck.suit[card]
        if (reading.partner, suit) in reading.voids and not reading.is_trump(card):
            reason = f"Your partner has no {SUIT_NAMES[suit]}s and can shed a card that endangers the Nil."
            return Choice(card, reason)
    card = min(reading.legal, key=lambda card: (reading.above(card), -len(reading.suit_mates(card))))
    return Choice(card, "Lead high, so that your partner's Nil can duck under it.")


def attack_nil(reading: Reading, bidder: int, wants_tricks: bool) -> Choice | None:
    name = reading.view.table.players[bidder]
    if not reading.view.trick:
        followed = [card for card in reading.legal if not reading.is_out_of(bidder, reading.deck.suit[card])]
        if not followed:
            return None
        return Choice(surest_loser(reading, followed), f"Lead low: {name} bid Nil and may have to beat it.")
    losers = reading.losers
    if reading.winner == bidder and losers:
        follows = reading.deck.suit[losers[0]] == reading.led
        card = losers[-1] if follows else most_dangerous(reading, losers)
        return Choice(card, f"{name} bid Nil and is winning the trick, so stay under.")
    if bidder not in reading.still_to_play or reading.is_out_of(bidder, reading.led):
        return None
    is_trumped = reading.deck.suit[reading.best] != reading.led
    is_high = reading.above(reading.best) < reading.below(reading.best)
    # A high trump that is held back still wins later, but a side winner may be trumped.
    takes_it_now = is_high and wants_tricks and reading.led != SPADES
    if is_trumped or not reading.above(reading.best) or takes_it_now:
        return None
    card = most_dangerous(reading, losers) if losers else reading.legal[0]
    return Choice(card, f"Keep the trick low: {name} bid Nil and has yet to play.")

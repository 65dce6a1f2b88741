"""How to play around somebody else's Nil. None means that the Nil has no bearing on this card."""

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, SUIT_NAMES

from .deductions import Deductions
from .ducking import most_dangerous, surest_loser


def cover_nil(known: Deductions) -> Choice | None:
    if not known.view.trick:
        return _lead_to_cover(known)
    winners = known.winners
    if known.winner == known.partner and winners:
        return Choice(winners[0], "Your partner bid Nil and is winning the trick, so overtake.")
    if known.partner not in known.still_to_play or not winners:
        return None
    if known.is_out_of(known.partner, known.led) or not known.above(known.best):
        return None
    if known.deck.suit[winners[0]] != known.led:
        return Choice(winners[0], "Trump, so that your partner can shed a high card and keep the Nil.")
    return Choice(known.cheapest_equal(winners), "Play high, so that your partner's Nil can duck under it.")


def _lead_to_cover(known: Deductions) -> Choice:
    for card in known.legal:
        suit = known.deck.suit[card]
        if (known.partner, suit) in known.voids and not known.is_trump(card):
            reason = f"Your partner has no {SUIT_NAMES[suit]}s and can shed a card that endangers the Nil."
            return Choice(card, reason)
    card = min(known.legal, key=lambda card: (known.above(card), -len(known.suit_mates(card))))
    return Choice(card, "Lead high, so that your partner's Nil can duck under it.")


def attack_nil(known: Deductions, bidder: int, wants_tricks: bool) -> Choice | None:
    name = known.view.table.players[bidder]
    if not known.view.trick:
        followed = [card for card in known.legal if not known.is_out_of(bidder, known.deck.suit[card])]
        if not followed:
            return None
        return Choice(surest_loser(known, followed), f"Lead low: {name} bid Nil and may have to beat it.")
    losers = known.losers
    if known.winner == bidder and losers:
        follows = known.deck.suit[losers[0]] == known.led
        card = losers[-1] if follows else most_dangerous(known, losers)
        return Choice(card, f"{name} bid Nil and is winning the trick, so stay under.")
    if bidder not in known.still_to_play or known.is_out_of(bidder, known.led):
        return None
    is_trumped = known.deck.suit[known.best] != known.led
    is_high = known.above(known.best) < known.below(known.best)
    # A high trump that is held back still wins later, but a side winner may be trumped.
    takes_it_now = is_high and wants_tricks and known.led != SPADES
    if is_trumped or not known.above(known.best) or takes_it_now:
        return None
    card = most_dangerous(known, losers) if losers else known.legal[0]
    return Choice(card, f"Keep the trick low: {name} bid Nil and has yet to play.")

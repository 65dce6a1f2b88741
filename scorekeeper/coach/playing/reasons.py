"""Says what a card does in the position, for Medium and Expert. That is not always why it was chosen."""

from scorekeeper.coach.view import SeatView
from scorekeeper.engine.cards import Card

from .aims import Aims, aims_of, bags_are_free
from .deductions import Deductions
from .nils import STAY_UNDER, why_follow_beside_nil, why_keep_it_low, why_lead_beside_nil
from .player import CLUB_ROUND, hard_card
from .tricks import (
    PARTNER_IS_WINNING,
    draws_trumps,
    lead_master,
    why_play_low,
    why_to_force,
    why_to_lose,
    why_to_run_out,
)


def reason_to_play(view: SeatView, card: Card) -> str:
    usual = hard_card(view)
    if card == usual.card:
        return usual.reason
    known = Deductions(view)
    aims = aims_of(view)
    if known.is_club_round:
        return f"{CLUB_ROUND} a {known.suit_name(card)} can be thrown away."
    if view.seat in aims.live_nils:
        return _for_own_nil(known, card)
    is_covering = known.partner in aims.live_nils
    if not view.trick:
        return why_lead_beside_nil(known, card) if is_covering else _for_lead(known, aims, card)
    if known.winner in aims.live_nils and known.winner in known.opponents and card in known.losers:
        return STAY_UNDER
    if is_covering and (reason := why_follow_beside_nil(known, card)):
        return reason
    return _for_winner(known, aims, card) if card in known.winners else _for_loser(known, aims, card)


def _minds_bags(known: Deductions) -> bool:
    return known.view.is_bid and not bags_are_free(known.view.table.rules)


def _for_own_nil(known: Deductions, card: Card) -> str:
    suit = known.suit_name(card)
    if known.view.trick and card in known.losers:
        return f"This {suit} loses the trick, so the Nil is safely rid of it."
    if known.view.trick and not known.still_to_play:
        return "This ends the Nil, and the rest of the hand can be played for the team."
    threats = known.threats_to(card, known.still_to_play)
    if not threats:
        return "Nobody still to play can beat this, so it gives up the Nil and plays for the team."
    if any(known.deck.suit[threat] == known.deck.suit[card] for threat in threats):
        return f"A higher {suit} is still out, so the Nil may get rid of this one now."
    return f"Nobody still to play has a higher {suit}, so the Nil's hope is that somebody cuts this."


def _for_lead(known: Deductions, aims: Aims, card: Card) -> str:
    suit = known.deck.suit[card]
    name = known.suit_name(card)
    if reason := why_to_force(known, card):
        return reason
    if not known.above(card):
        return lead_master(known, card).reason
    if any(seat in aims.live_nils and not known.is_out_of(seat, suit) for seat in known.opponents):
        return f"An opponent bid Nil, and each round of {name}s leaves fewer cards to duck with."
    if not aims.wants_tricks:
        return f"{why_to_lose(known, aims)}, and a higher {name} is out to beat this one."
    return _for_quiet_lead(known, card)


def _for_quiet_lead(known: Deductions, card: Card) -> str:
    name = known.suit_name(card)
    mates = known.suit_mates(card)
    if known.is_trump(card):
        if not draws_trumps(known):
            return "Neither opponent has a spade, so only partner can beat this."
        if card != mates[-1]:
            return "A lower spade pulls trump too, and keeps the best one in the hand for later."
        return "Leading a spade pulls trump, so fewer are left to take the other suits' winners."
    if known.can_trump([known.partner], known.deck.suit[card]):
        return f"Partner has no {name}s and may cut this."
    if reason := why_to_run_out(known, card):
        return reason
    if card != mates[-1]:
        return f"This may draw out a higher {name}, and keeps the best one in the hand for later."
    return f"This is the best {name} in the hand, and it takes a higher one or a trump to beat it."


def _for_winner(known: Deductions, aims: Aims, card: Card) -> str:
    if not known.losers and card != known.legal[0] and not aims.wants_tricks:
        return "Every legal card goes ahead, and spending this one keeps a lower one to lose with."
    if known.winner == known.partner:
        later = known.still_to_play
        is_harder = len(known.threats_to(card, later)) < len(known.threats_to(known.best, later))
        if is_harder and not known.should_hold(known.best):
            return "The last player might beat partner's card, and this one is harder to beat."
        return "Beating partner is a way to get the next lead."
    does = "takes the trick" if not known.still_to_play else "goes for the trick"
    how = f"This {does}" if known.follows(card) else f"This trump {does}"
    if not known.still_to_play and known.above(card) < known.above(known.winners[0]) and _minds_bags(known):
        return f"{how}, and keeps a lower one, which is less likely to win a bag later."
    if aims.need and known.view.seat not in aims.uncounted:
        return f"{how}, and the bid still needs {aims.need}."
    if aims.their_need:
        return f"{how} while the opponents still need {aims.their_need} for their bid."
    if not known.view.is_bid:
        return f"{how}, and every trick counts."
    if not _minds_bags(known):
        return f"{how}, and bags cost nothing under these rules."
    if known.below(card) > known.above(card):
        return f"{how} now, which leaves one high card fewer to win with later."
    return f"{how}, and with it the next lead."


def _for_loser(known: Deductions, aims: Aims, card: Card) -> str:
    name = known.suit_name(card)
    mates = known.suit_mates(card)
    nils = [seat for seat in known.opponents_to_play if seat in aims.live_nils and not known.is_out_of(seat, known.led)]
    if nils and known.winners and known.follows(known.best) and known.above(known.best):
        return why_keep_it_low(known, card)
    if not aims.wants_tricks and known.partner not in aims.live_nils:
        return f"{why_to_lose(known, aims)}, so this {name} goes while it cannot win."
    if card != mates[0]:
        later = "to lose a trick with later" if _minds_bags(known) else "for a later trick"
        return f"Giving up this {name} keeps a lower one {later}."
    if known.winner == known.partner and len(mates) > 1:
        return PARTNER_IS_WINNING
    if known.follows(card):
        return why_play_low(known, card)
    return _for_discard(known, card)


def _for_discard(known: Deductions, card: Card) -> str:
    name = known.suit_name(card)
    if known.is_trump(card):
        return "This spade cannot win the trick, and giving it up keeps the other cards for later."
    if known.winners:
        return f"Throwing away a {name} instead of cutting keeps the spades for later."
    return why_to_run_out(known, card) or f"This trick can't be won, so the lowest {name} in the hand goes."

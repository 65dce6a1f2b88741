"""How to win a trick, and how to lose one: for a Nil of one's own, or to stay clear of bags."""

from collections.abc import Sequence

from scorekeeper.coach.view import Choice
from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card

from .aims import Aims
from .deductions import Deductions

# A partner's card with this many unseen cards above it, or more, is too weak to rely on.
_WEAK_CARD = 2
PARTNER_IS_WINNING = "Partner is winning the trick, so the better cards can wait."


def play_to_win(known: Deductions, aims: Aims) -> Choice:
    # A partner does not help while its Nil stands, or where the tricks of a failed one do not count.
    partner_helps = known.partner not in (*aims.live_nils, *aims.uncounted)
    if not known.view.trick:
        return _lead(known, partner_helps)
    is_ours = known.winner == known.partner and partner_helps
    if known.winners and any(seat in aims.live_nils for seat in known.opponents_to_play):
        reason = "The only opponent still to play bid Nil, so the cheapest card that goes ahead is enough."
        return _leave_it_to_partner(known) if is_ours else Choice(known.winners[0], reason)
    if known.winners:
        return _support_partner(known) if is_ours else _contest(known, partner_helps)
    if is_ours:
        return _leave_it_to_partner(known)
    return Choice(least_useful(known), "This trick can't be won, so the least useful card goes.")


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
        return Choice(card, "Every legal card beats partner's, so the lowest goes.")
    return Choice(card, PARTNER_IS_WINNING)


def _support_partner(known: Deductions) -> Choice:
    if known.should_hold(known.best):
        return _leave_it_to_partner(known)
    if safe := [card for card in known.winners if known.should_hold(card)]:
        return Choice(safe[0], "The last player might beat partner's card, and this one should hold the trick.")
    card = known.cheapest_equal(known.winners)
    is_real_gain = known.above(known.best) - known.above(card) >= _WEAK_CARD
    if is_real_gain and not known.can_trump(known.opponents_to_play, known.led):
        return Choice(card, "Partner's card may be too low to hold, so a higher one makes the last player pay.")
    return _leave_it_to_partner(known)


def _contest(known: Deductions, partner_helps: bool) -> Choice:
    winners = known.winners
    if not known.still_to_play:
        return Choice(winners[0], "Playing last, the cheapest card that wins is enough.")
    if not known.follows(winners[0]):
        return Choice(winners[0], f"With no {SUIT_NAMES[known.led]}s left, the cheapest trump that goes ahead will do.")
    if safe := [card for card in winners if known.should_hold(card)]:
        why = "and no lower one is sure to" if safe[0] == winners[-1] else "so there is no need for a higher one"
        return Choice(safe[0], f"This card should hold the trick, {why}.")
    if known.can_trump(known.opponents_to_play, known.led):
        return Choice(winners[0], "The next player may cut, so it is best to go ahead cheaply.")
    if known.partner in known.still_to_play and partner_helps:
        if known.threats_to(known.best_after(known.legal[0]), [known.partner]):
            return Choice(known.legal[0], "Partner plays last and may win the trick, so the lowest card will do.")
        return Choice(known.legal[0], why_play_low(known, known.legal[0]))
    return Choice(known.cheapest_equal(winners), "Going ahead makes an opponent spend a higher card to win.")


def why_play_low(known: Deductions, card: Card) -> str:
    return f"Playing low keeps the higher {known.suit_name(card)}s for later tricks."


def _lead(known: Deductions, partner_helps: bool) -> Choice:
    trumps = [card for card in known.legal if known.is_trump(card)]
    if trumps and _has_the_longest_spades(known, partner_helps):
        card = trumps[0] if known.above(trumps[-1]) else known.cheapest_equal(trumps)
        return Choice(card, "By the bids this team has the longest spades, so it pays to pull trump.")
    side = [card for card in known.legal if not known.is_trump(card)]
    safe = [card for card in side if not known.can_trump(known.opponents, known.deck.suit[card])]
    if masters := [card for card in safe if not known.above(card)]:
        return lead_master(known, max(masters, key=known.below))
    for card in safe if partner_helps else ():
        if known.can_trump([known.partner], known.deck.suit[card]):
            return Choice(card, f"Partner has no {known.suit_name(card)}s and may cut this.")
    is_long = 2 * len(trumps) > len(known.unseen[SPADES])
    if trumps and not known.above(trumps[-1]) and (is_long or not safe):
        return lead_master(known, known.cheapest_equal(trumps))
    if not side:
        return Choice(trumps[0], "Only spades are left, so the lowest goes first and the higher ones wait.")
    return _quiet_lead(known, safe or side)


def _has_the_longest_spades(known: Deductions, partner_helps: bool) -> bool:
    """Whether the counts of spades prove it, while both opponents may still have to follow."""
    counts = known.spade_counts
    if counts is None:
        return False
    theirs = [counts[seat][-1] for seat in known.opponents]
    partners = counts[known.partner][0] if partner_helps else 0
    return min(theirs) > 0 and max(len(known.mine[SPADES]), partners) > max(theirs)


def lead_master(known: Deductions, card: Card) -> Choice:
    """For a card that no unseen card of its suit beats."""
    if not known.unseen[SPADES]:
        why = "and nobody else has a spade, so this wins"
    elif known.is_trump(card):
        why = "so this wins and pulls trump" if draws_trumps(known) else "and neither opponent has one, so this wins"
    else:
        why = "so this wins unless it gets cut"
    return Choice(card, f"No higher {known.suit_name(card)} is out, {why}.")


def draws_trumps(known: Deductions) -> bool:
    """Whether an opponent may have a spade to follow with."""
    return not all(known.is_out_of(seat, SPADES) for seat in known.opponents)


def _quiet_lead(known: Deductions, cards: list[Card]) -> Choice:
    for card in cards:
        if known.above(card) == 1 and card != known.suit_mates(card)[-1]:
            is_beaten = known.above(known.suit_mates(card)[-1])
            plan = "this may drive it out" if is_beaten else "the card that beats that one is kept for the next round"
            return Choice(card, f"At most one {known.suit_name(card)} is out above this, and {plan}.")

    def cost(card: Card) -> tuple[bool, int]:
        mates = known.suit_mates(card)
        exposes_honour = known.above(mates[-1]) == 1
        return exposes_honour, len(mates) if known.mine[SPADES] else -len(mates)

    card = min(cards, key=cost)
    otherwise = f"Leading the lowest {known.suit_name(card)} in the hand gives little away."
    return Choice(card, why_to_force(known, card) or why_to_run_out(known, card) or otherwise)


def why_to_force(known: Deductions, card: Card) -> str | None:
    """For a lead, if an opponent is known to be out of its suit and may hold a spade."""
    if known.can_trump(known.opponents, known.deck.suit[card]):
        return f"An opponent has no {known.suit_name(card)}s, and must spend a trump or let this go."
    return None


def why_to_run_out(known: Deductions, card: Card) -> str | None:
    """For a card of a side suit, if the suit is short here, an opponent may outlast it, and a spade is left."""
    suit = known.deck.suit[card]
    length = len(known.mine[suit])
    is_outlasted = len(known.unseen[suit]) > length and not all(known.is_out_of(seat, suit) for seat in known.opponents)
    if known.mine[SPADES] and length <= 2 and is_outlasted:
        return f"Running out of {known.suit_name(card)}s makes it possible to cut them later."
    return None


def duck(known: Deductions, aims: Aims) -> Choice:
    card, how = _way_to_lose(known)
    return Choice(card, f"{why_to_lose(known, aims)}, {how}.")


def why_to_lose(known: Deductions, aims: Aims) -> str:
    """The start of a sentence, for a seat that wants no trick."""
    if known.view.seat in aims.live_nils:
        return "A Nil must lose every trick"
    if known.view.seat in aims.uncounted:
        return "A failed Nil's tricks do not help the bid"
    return "The top spades are enough to make the bid" if aims.need else "More tricks would be bags"


def _way_to_lose(known: Deductions) -> tuple[Card, str]:
    if not known.view.trick:
        card = surest_loser(known, known.legal)
        return card, "so the card most likely to be beaten leads" if known.above(
            card
        ) else "but only top cards can lead"
    if losers := known.losers:
        if known.follows(losers[0]):
            return losers[-1], "so the highest card that still loses goes"
        card = most_dangerous(known, losers)
        if known.above(card) and not known.below(card):
            return card, "so a card that cannot win this one is thrown away"
        return card, "so a card that might win later is thrown away"
    if known.still_to_play:
        card = known.legal[0]
        if not known.threats_to(card, known.still_to_play):
            return card, "but every legal card wins"
        return card, "so the lowest card goes, in the hope that somebody beats it"
    return known.legal[-1], "but winning here cannot be avoided, so the highest card goes"


def surest_loser(known: Deductions, cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: (not known.above(card), known.below(card), -known.above(card)))


def most_dangerous(known: Deductions, cards: Sequence[Card]) -> Card:
    """The card that is hardest to lose with: high, and with few low cards of its suit to play first."""

    def danger(card: Card) -> tuple[bool, float, int]:
        mates = known.suit_mates(card)
        is_top_trump = known.is_trump(card) and card == mates[-1]
        mates = mates[: mates.index(card) + 1]
        # Each round of a suit draws up to three unseen cards, so a later round has fewer left to duck under.
        exposure = max(known.below(mate) - 2.5 * place for place, mate in enumerate(mates))
        return is_top_trump, exposure, known.below(card)

    return max(reversed(cards), key=danger)

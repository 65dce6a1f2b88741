"""Random deals of the unseen cards that fit what a seat has seen."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from scorekeeper.coach.bidding.expected_tricks import WORTH_OF_A_PASSED_CARD, tricks_promised
from scorekeeper.coach.playing.spade_counts import Counts, spade_counts
from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.rules.bids import NIL
from scorekeeper.engine.rules.passing import cards_traded

from .bits import HUNDREDTHS, BitDeck, Cards, each
from .dealers import Dealer, SpadeDealer
from .evidence import Evidence

Hands = list[Cards]
"""Each seat's cards."""

# One deal in this many allows for a player with other habits.
_ODD_DEAL = 6
# Of this many deals, the one that suits the bids best is kept.
_TRIES = 4
_CLOSE_ENOUGH = 70**2
_MOST_FOR_NIL = 120
# Nine in ten of the hands on which Hard bids Nil are at least this safe, against about one hand in 25 of the others.
_SAFE_ENOUGH_FOR_NIL = 0
_MOST_SWAPS_TRIED = 30


def sampled_deals(view: SeatView, layout: BitDeck, evidence: Evidence) -> Iterator[Hands]:
    """The same view gives the same deals, in any process."""
    held = layout.cards(view.held)
    chance = random.Random(f"{view.seat} {held} {evidence.played}").random
    counts = spade_counts(view)
    lawful = _dealer(view, layout, evidence, evidence.cannot_hold, counts)
    if counts and not lawful.can_deal:
        # Somebody's bid was false.
        counts = None
        lawful = _dealer(view, layout, evidence, evidence.cannot_hold)
    if not lawful.can_deal:
        # Somebody has reneged.
        lawful = _dealer(view, layout, evidence, [0] * SEATS)
    unlikely = list(map(int.__or__, evidence.cannot_hold, evidence.would_not_hold))
    usual = _dealer(view, layout, evidence, unlikely, counts)
    promises = _promises(view)
    nils = [seat for seat in evidence.sound_nils if seat != view.seat and not evidence.taken[seat]]
    for number in count(1):
        dealer = usual if usual.can_deal and number % _ODD_DEAL else lawful
        tried = []
        for _ in range(_TRIES):
            hands = dealer.deal(chance)[:SEATS]
            tried.append((_misfit(layout, hands, evidence.played, promises), hands))
            if tried[-1][0] <= _CLOSE_ENOUGH:
                break
        hands = min(tried)[1]
        if dealer is usual:
            others = [seat for seat in range(SEATS) if hands[seat] and seat not in nils]
            for seat in nils:
                _make_nil_likely(layout, hands, seat, others, evidence.played[seat], dealer.allowed, counts, chance)
        hands[view.seat] = held
        yield hands


def _make_nil_likely(
    layout: BitDeck,
    hands: Hands,
    seat: int,
    others: list[int],
    played: Cards,
    allowed: Sequence[Cards],
    counts: Counts | None,
    chance: Callable[[], float],
) -> None:
    """Swaps cards between `seat` and `others` until its hand is one that a player would bid Nil on.

    Such hands are too rare to find by dealing again. A Nil that is dealt an ordinary hand fails half the time however
    it is covered, and that luck hides what a cover is worth.
    """
    safety = layout.nil_safety(hands[seat] | played)
    own = each(hands[seat])
    theirs = [(other, card) for other in others for card in each(hands[other] & allowed[seat])]
    for _ in range(_MOST_SWAPS_TRIED):
        if safety >= _SAFE_ENOUGH_FOR_NIL or not own or not theirs:
            return
        given = own[int(chance() * len(own))]
        other, taken = theirs[int(chance() * len(theirs))]
        swapped = given | taken
        new_safety = layout.nil_safety(hands[seat] ^ swapped | played)
        keeps_counts = counts is None or all(
            ((hands[holder] ^ swapped) & layout.trumps).bit_count() in counts[holder] for holder in (seat, other)
        )
        if new_safety > safety and given & allowed[other] and keeps_counts:
            safety = new_safety
            hands[seat] ^= swapped
            hands[other] ^= swapped
            own.remove(given)
            theirs.remove((other, taken))


def _dealer(
    view: SeatView, layout: BitDeck, evidence: Evidence, lacks: Sequence[Cards], counts: Counts | None = None
) -> Dealer | SpadeDealer:
    """Its holders are the seats, of which the view's own gets nothing, and then the cards that stay out."""
    table = view.table
    unseen = layout.all & ~layout.cards(view.held) & ~sum(evidence.played)
    room = [table.tricks - cards.bit_count() for cards in evidence.played]
    room[view.seat] = 0
    room.append(unseen.bit_count() - sum(room))
    allowed = [~cards if free else 0 for cards, free in zip((*lacks, 0), room, strict=True)]
    passed = layout.cards(view.partner_holds)
    for holder in range(len(allowed)):
        if holder != partner_of(view.seat):
            allowed[holder] &= ~passed
    if counts is None:
        return Dealer(unseen, tuple(room), allowed)
    to_deal = [range(1) if holder == view.seat else spades for holder, spades in enumerate(counts)]
    return SpadeDealer(unseen, tuple(room), allowed, layout.trumps, to_deal)


def _promises(view: SeatView) -> list[tuple[int, int, int]]:
    """Each other seat that has bid, with the least and the most count that fits."""
    promises = []
    for seat, bid in enumerate(view.bids):
        tricks = tricks_promised(view.table, view.bids, seat)
        if seat == view.seat or tricks is None:
            continue
        middle = round(HUNDREDTHS * tricks)
        from_the_pass = round(HUNDREDTHS * WORTH_OF_A_PASSED_CARD * cards_traded(view.table, view.bids, seat))
        promises.append((seat, 0, _MOST_FOR_NIL) if bid == NIL else (seat, middle, middle + from_the_pass))
    return promises


def _misfit(layout: BitDeck, hands: Hands, played: Sequence[Cards], promises: list[tuple[int, int, int]]) -> int:
    misfit = 0
    for seat, least, most in promises:
        counted = layout.count(hands[seat] | played[seat])
        misfit += max(0, least - counted, counted - most) ** 2
    return misfit

"""What the cards played so far say about the cards that each seat still holds."""

from scorekeeper.coach.playing.aims import tricks_needed
from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.play.legal import breaks_spades
from scorekeeper.engine.play.tricks import Trick
from scorekeeper.engine.rules.bids import NIL, nil_seats
from scorekeeper.engine.rules.passing import cards_traded
from scorekeeper.engine.rules.setting_types import BidRule

from .bits import BitDeck, Cards, highest, over

# A team that lacks no more than this may be counting on its top spades, and ducking already.
_SURELY_IN_NEED = 1


class Evidence:
    def __init__(self, view: SeatView, layout: BitDeck) -> None:
        self._view = view
        self._layout = layout
        self.played = [0] * SEATS
        self.taken = [0] * SEATS
        self.voids = [0] * SEATS
        """For each seat, the whole of every suit that it did not follow."""
        self.cannot_hold = [0] * SEATS
        """By the rules of play."""
        self.would_not_hold = [0] * SEATS
        """By the habits of a sound player, who would have bid or played otherwise."""
        self.is_broken = view.table.rules.spade_lead == "anytime"
        self.sound_nils = [seat for seat in range(len(view.bids)) if _is_sound_nil(view, seat)]
        for seat in self.sound_nils if layout.trumps else ():
            self.would_not_hold[seat] = highest(layout.trumps)
        for trick in view.finished:
            self._read(trick)
            self.taken[trick.winner(view.table)] += 1
            self.is_broken = self.is_broken or breaks_spades(view.table, trick)
        if view.trick:
            self._read(view.current)

    def _read(self, trick: Trick) -> None:
        table = self._view.table
        layout = self._layout
        led = layout.suits[trick.led(table)]
        is_club_round = trick.is_club_round(table)
        for seat, name in trick.seats(table):
            card = layout.bit[name]
            self.played[seat] |= card
            if not card & led:
                self.voids[seat] |= led
                self.cannot_hold[seat] |= led
            elif is_club_round:
                self.cannot_hold[seat] |= led & card - 1
        if is_club_round:
            return
        if led == layout.trumps and not self.is_broken:
            self.cannot_hold[trick.leader] |= layout.all & ~led
        if not any(self.taken) and table.rules.first_lead == "lowest_club" and led == layout.clubs:
            lower = led & layout.bit[trick.cards[0]] - 1
            self.cannot_hold = [cards | lower for cards in self.cannot_hold]
        self._read_habits(trick, led)

    def _read_habits(self, trick: Trick, led: Cards) -> None:
        view = self._view
        layout = self._layout
        bids = view.bids if view.is_bid else ()
        nils = [seat for seat in nil_seats(bids, range(len(bids))) if not self.taken[seat]]
        needs = tricks_needed(view.table, bids, tuple(self.taken)) if bids else [view.table.tricks] * 2
        best = layout.bit[trick.cards[0]]
        winner = trick.leader
        for place, (seat, name) in list(enumerate(trick.seats(view.table)))[1:]:
            card = layout.bit[name]
            suit = layout.suit_at[card.bit_length()]
            beaters = (led if card & led else layout.trumps) & over(best)
            if seat in nils:
                self.would_not_hold[seat] |= _nil_lacks(card, suit, beaters)
            elif not nils and needs[seat % 2] > _SURELY_IN_NEED and not card & beaters:
                # A player in need of tricks loses with its lowest card, and playing last wins if it can.
                is_last_chance = place == SEATS - 1 and winner != partner_of(seat)
                self.would_not_hold[seat] |= suit & card - 1 | (beaters if is_last_chance else 0)
            if card & beaters:
                best = card
                winner = seat


def _is_sound_nil(view: SeatView, seat: int) -> bool:
    """Whether the seat should hold a hand that suits a Nil: it was free to bid a number, or it has passed cards."""
    if not nil_seats(view.bids, [seat]):
        return False
    is_chosen = view.bids[seat] == NIL and view.table.rules.in_force.bid_rule in (BidRule.FREE, BidRule.WHIZ)
    return is_chosen or cards_traded(view.table, view.bids, seat) > 0


def _nil_lacks(card: Cards, suit: Cards, beaters: Cards) -> Cards:
    """A Nil plays the highest card that loses, and goes ahead only when it has none."""
    return suit & ~beaters & (-1 if card & beaters else over(card))

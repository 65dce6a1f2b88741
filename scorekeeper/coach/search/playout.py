"""Plays a sampled deal from the view's moment to the end of the hand."""

from scorekeeper.coach.playing.aims import MOST_BAGS_FOR_A_SET, bags_are_free, tricks_needed, uncounted_seats
from scorekeeper.coach.stakes import Taken
from scorekeeper.coach.view import SEATS, SeatView
from scorekeeper.engine.rules.bids import Bids, nil_seats

from .bits import BitDeck, Cards, highest, lowest
from .deals import Hands
from .evidence import Evidence
from .quick_play import QuickPlay

_FOLLOWERS = [tuple(((leader + place) % SEATS, SEATS - 1 - place) for place in (1, 2, 3)) for leader in range(SEATS)]
"""For each leader, the other seats in turn, each with how many play after it."""


class Playout:
    """For one set of bids, which is empty where the hand is played for tricks."""

    def __init__(self, view: SeatView, bids: Bids, layout: BitDeck, evidence: Evidence) -> None:
        table, taken = view.table, tuple(evidence.taken)
        self._layout, self._evidence, self._play = layout, evidence, QuickPlay(layout)
        self._begun = [layout.bit[card] for card in view.trick]
        self._out = layout.all & ~sum(evidence.played)
        self._left = table.tricks - len(view.finished)
        self._is_club_round = view.current.is_club_round(table)
        self._lead_breaks = table.rules.spade_lead != "after_cut"
        self._nils = [seat for seat in nil_seats(bids, range(len(bids))) if not taken[seat]]
        self._counts = [not bids or seat not in uncounted_seats(table, bids) for seat in range(SEATS)]
        self._needs = tricks_needed(table, bids, taken) if bids else [table.tricks] * 2
        self._bags_are_free = bags_are_free(table.rules)

    def run(self, deal: Hands, leader: int, card: Cards = 0) -> Taken:
        """`leader` leads, or has led, the view's trick. `card`, if given, is the next to be played."""
        play, evidence = self._play, self._evidence
        hands, taken, needs, is_broken = deal.copy(), evidence.taken.copy(), self._needs.copy(), evidence.is_broken
        play.out, play.voids, play.nils = self._out, evidence.voids.copy(), self._nils.copy()
        given = [*self._begun, card] if card else self._begun
        for left in range(self._left, 0, -1):
            self._take_aim(needs, left)
            if self._is_club_round and left == self._left:
                leader = self._club_round(hands, leader, given)
            else:
                leader = self._trick(hands, leader, given, is_broken)
                if not is_broken and play.best & play.trumps:
                    is_broken = self._lead_breaks or play.led != play.trumps
            given = []
            taken[leader] += 1
            needs[leader & 1] -= self._counts[leader]
            if leader in play.nils:
                play.nils.remove(leader)
        return tuple(taken)

    def _take_aim(self, needs: list[int], left: int) -> None:
        play, (first, second), is_free = self._play, needs, self._bags_are_free
        first_wants = first > 0 or is_free or 0 < second <= left < second + MOST_BAGS_FOR_A_SET
        second_wants = second > 0 or is_free or 0 < first <= left < first + MOST_BAGS_FOR_A_SET
        play.wants_tricks, play.helps = [first_wants, second_wants] * 2, self._counts
        if play.nils or False in self._counts:
            play.helps = [counts and seat not in play.nils for seat, counts in enumerate(self._counts)]
            play.wants_tricks = list(map(bool.__and__, play.wants_tricks, play.helps))

    def _trick(self, hands: Hands, leader: int, given: list[Cards], is_broken: bool) -> int:
        """Its winner. The first cards are `given`."""
        play, hand = self._play, hands[leader]
        if given:
            card = given[0]
        else:
            legal = hand if is_broken else hand & ~play.trumps or hand
            card = play.lead(leader, hand, legal) if legal & legal - 1 else legal
        hands[leader] = hand & ~card
        play.out &= ~card
        play.led = led = play.suit_at[card.bit_length()]
        play.best, play.winner, undecided = card, leader, SEATS - len(given)
        for seat, to_come in _FOLLOWERS[leader]:
            hand = hands[seat]
            if to_come >= undecided:
                card = given[SEATS - 1 - to_come]
            else:
                card = hand & led or hand
                if card & card - 1:
                    card = play.follow(seat, hand, card, to_come)
            hands[seat] = hand & ~card
            play.out &= ~card
            if not card & led:
                play.voids[seat] |= led
            if card > play.best and (card & led or card & play.trumps):
                play.best, play.winner = card, seat
        return play.winner

    def _club_round(self, hands: Hands, leader: int, given: list[Cards]) -> int:
        play, clubs, played = self._play, self._layout.clubs, []
        for place in range(SEATS):
            seat = (leader + place) % SEATS
            hand = hands[seat]
            card = given[place] if place < len(given) else lowest(hand & clubs)
            card = card or (highest(hand) if seat in play.nils else play.least_useful(hand))
            hands[seat] &= ~card
            play.out &= ~card
            played.append((card & clubs, -place, seat))
        return max(played)[2]

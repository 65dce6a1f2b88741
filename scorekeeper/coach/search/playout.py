"""Plays a sampled deal out by Hard's rules of thumb, cut down to a few operations on bits a card."""

from scorekeeper.coach.playing.aims import MOST_BAGS_FOR_A_SET, bags_are_free, tricks_needed, uncounted_seats
from scorekeeper.coach.stakes import Taken
from scorekeeper.coach.view import SEATS, SeatView
from scorekeeper.engine.rules.bids import Bids, nil_seats

from .bits import BitDeck, Cards, highest, lowest, over
from .deals import Hands
from .evidence import Evidence

_MOST = 999
_FOLLOWERS = [tuple(((leader + place) % SEATS, SEATS - 1 - place) for place in (1, 2, 3)) for leader in range(SEATS)]
"""For each leader, the other seats in turn, each with how many play after it."""


class QuickPlay:
    """The state of a playout, as far as the choice of a card needs it."""

    def __init__(self, layout: BitDeck) -> None:
        self.trumps = layout.trumps
        self.side_suits = layout.side_suits
        self.suit_at = layout.suit_at
        self.out = 0
        """Cards not yet played."""
        self.voids: list[Cards] = []
        self.nils: list[int] = []
        """Seats whose Nil still stands."""
        self.wants_tricks: list[bool] = []
        self.helps: list[bool] = []
        """Whether each seat's tricks count for its contract."""
        self.led = self.best = self.winner = 0

    def lead(self, seat: int, hand: Cards, legal: Cards) -> Cards:
        unseen = self.out ^ hand
        if self.nils and seat not in self.nils:
            if seat ^ 2 in self.nils:
                return self._lead_to_cover(seat, legal, unseen)
            if followed := legal & ~self.voids[self.nils[0]]:
                return self._surest_loser(followed, unseen)
        if self.wants_tricks[seat]:
            return self._lead_to_win(seat, legal, unseen)
        return self._surest_loser(legal, unseen)

    def follow(self, seat: int, hand: Cards, legal: Cards, to_come: int) -> Cards:
        """`to_come` is how many seats play after this one."""
        winners = (legal if legal & self.led else legal & self.trumps) & -(self.best << 1)
        if self.nils and seat not in self.nils and (card := self._around_nils(seat, hand, legal, winners, to_come)):
            return card
        if self.wants_tricks[seat]:
            card = winners and self._winning_card(seat, hand, winners, to_come)
            return card or (legal & -legal if legal & self.led else self.least_useful(hand))
        if losers := legal ^ winners:
            return highest(losers) if losers & self.led else self.most_dangerous(losers, self.out ^ hand)
        return lowest(legal) if to_come else highest(legal)

    def _winning_card(self, seat: int, hand: Cards, winners: Cards, to_come: int) -> Cards:
        """Nothing, if the trick is better left alone."""
        led = self.led
        best = self.best
        is_ours = self.winner == seat ^ 2 and self.helps[seat ^ 2]
        if not to_come:
            return 0 if is_ours else winners & -winners
        unseen = self.out & led & ~hand
        next_voids = self.voids[seat + 1 & 3]
        is_void = next_voids & led or not unseen
        if is_ours and (best > unseen or is_void):
            return 0
        if is_void or not winners & led:
            return winners & -winners
        if masters := winners & over(unseen):
            return masters & -masters
        if to_come == 2:
            return 0
        top = highest(winners)
        if is_ours and (unseen & top - 1 & -best).bit_count() < 2:
            return 0
        return lowest(winners & over(unseen & top - 1))

    def _around_nils(self, seat: int, hand: Cards, legal: Cards, winners: Cards, to_come: int) -> Cards:
        """Nothing, if the Nils have no bearing on this card."""
        led = self.led
        best = self.best
        partner = seat ^ 2
        losers = legal ^ winners
        is_covering = partner in self.nils
        if self.winner in self.nils:
            if self.winner == partner:
                return lowest(winners or legal & led) or self.least_useful(hand)
            return losers and self._under(hand, losers, is_covering)
        unseen = self.out & led & ~hand
        is_open = best & led and best < unseen
        if is_open and is_covering and to_come == 2 and winners and not self.voids[partner] & led:
            return lowest(winners & over(unseen & highest(winners) - 1) if winners & led else winners)
        after = seat + 1 & 3
        if is_open and to_come and after in self.nils and not self.voids[after] & led:
            is_high = 2 * (unseen & best - 1).bit_count() > unseen.bit_count()
            if not (is_high and self.wants_tricks[seat] and led != self.trumps):
                return self._under(hand, losers, is_covering) if losers else lowest(legal)
        if is_covering and not self.wants_tricks[seat]:
            return lowest(legal & led) or self.least_useful(hand)
        return 0

    def _under(self, hand: Cards, losers: Cards, is_covering: bool) -> Cards:
        if is_covering:
            return lowest(losers) if losers & self.led else self.least_useful(hand)
        return highest(losers) if losers & self.led else self.most_dangerous(losers, self.out ^ hand)

    def _lead_to_win(self, seat: int, legal: Cards, unseen: Cards) -> Cards:
        trumps = self.trumps
        voids = self.voids
        my_trumps = (self.out ^ unseen) & self.trumps
        their_trumps = unseen & trumps
        trumped = 0
        for_partner = 0
        if their_trumps:
            left = voids[seat + 1 & 3]
            partner = voids[seat ^ 2]
            right = voids[seat - 1]
            trumped = (0 if left & trumps else left) | (0 if right & trumps else right)
            for_partner = partner if self.helps[seat ^ 2] and not partner & trumps else 0
        quiet = 0
        least_cost = _MOST
        for suit in self.side_suits:
            if not (mine := legal & suit):
                continue
            theirs = unseen & suit
            if suit & trumped or (their_trumps and not theirs):
                cost = 60
            elif masters := mine & over(theirs):
                return masters & -masters
            else:
                is_second_best = mine > theirs ^ highest(theirs)
                cost = -20 if suit & for_partner else 20 * is_second_best + mine.bit_count() * (1 if my_trumps else -1)
            if cost < least_cost:
                quiet = mine & -mine
                least_cost = cost
        masters = legal & trumps & over(their_trumps)
        if masters and (least_cost >= 60 or 2 * my_trumps.bit_count() > their_trumps.bit_count()):
            return masters & -masters
        return quiet or lowest(legal)

    def _lead_to_cover(self, seat: int, legal: Cards, unseen: Cards) -> Cards:
        if shed := legal & self.voids[seat ^ 2] & ~self.trumps:
            return lowest(shed)
        card = 0
        fewest = _MOST
        for suit in (*self.side_suits, self.trumps):
            if mine := legal & suit:
                above = (unseen & suit & over(mine)).bit_count()
                if above < fewest:
                    card = highest(mine)
                    fewest = above
        return card

    def _surest_loser(self, cards: Cards, unseen: Cards) -> Cards:
        card = 0
        fewest = _MOST
        for suit in (*self.side_suits, self.trumps):
            if mine := cards & suit:
                low = mine & -mine
                theirs = unseen & suit
                below = (theirs & low - 1).bit_count() + (0 if theirs > low else 60)
                if below < fewest:
                    card = low
                    fewest = below
        return card

    def least_useful(self, hand: Cards) -> Cards:
        """The lowest of the shortest side suit, keeping winners and their guards if it can."""
        card = hand & -hand
        least_cost = _MOST
        unseen = self.out ^ hand
        for suit in self.side_suits:
            if mine := hand & suit:
                low = mine & -mine
                theirs = unseen & suit
                length = mine.bit_count()
                is_guard = length <= 3 and length == (theirs & over(mine)).bit_count() + 1
                cost = 40 * (low > theirs) + 20 * is_guard + length
                if cost < least_cost:
                    card = low
                    least_cost = cost
        return card

    def most_dangerous(self, cards: Cards, unseen: Cards) -> Cards:
        """A spade, or else the top of the suit in which there is least to duck with."""
        card = highest(cards)
        most = -_MOST
        for suit in () if cards & self.trumps else self.side_suits:
            if mine := cards & suit:
                top = highest(mine)
                theirs = unseen & suit
                danger = (theirs & top - 1).bit_count() + (theirs & (mine & -mine) - 1).bit_count() - mine.bit_count()
                if danger > most:
                    card = top
                    most = danger
        return card


class Playout:
    """For one set of bids, which is empty where the hand is played for tricks."""

    def __init__(self, view: SeatView, bids: Bids, layout: BitDeck, evidence: Evidence) -> None:
        table = view.table
        taken = tuple(evidence.taken)
        self._layout = layout
        self._evidence = evidence
        self._play = QuickPlay(layout)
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
        play = self._play
        evidence = self._evidence
        hands = deal.copy()
        taken = evidence.taken.copy()
        needs = self._needs.copy()
        is_broken = evidence.is_broken
        play.out = self._out
        play.voids = evidence.voids.copy()
        play.nils = self._nils.copy()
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
        play = self._play
        first, second = needs
        is_free = self._bags_are_free
        first_wants = first > 0 or is_free or 0 < second <= left < second + MOST_BAGS_FOR_A_SET
        second_wants = second > 0 or is_free or 0 < first <= left < first + MOST_BAGS_FOR_A_SET
        play.wants_tricks = [first_wants, second_wants] * 2
        play.helps = self._counts
        if play.nils or False in self._counts:
            play.helps = [counts and seat not in play.nils for seat, counts in enumerate(self._counts)]
            play.wants_tricks = list(map(bool.__and__, play.wants_tricks, play.helps))

    def _trick(self, hands: Hands, leader: int, given: list[Cards], is_broken: bool) -> int:
        """Its winner. The first cards are `given`."""
        play = self._play
        hand = hands[leader]
        if given:
            card = given[0]
        else:
            legal = hand if is_broken else hand & ~play.trumps or hand
            card = play.lead(leader, hand, legal) if legal & legal - 1 else legal
        hands[leader] = hand & ~card
        play.out &= ~card
        play.led = led = play.suit_at[card.bit_length()]
        play.best = card
        play.winner = leader
        undecided = SEATS - len(given)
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
                play.best = card
                play.winner = seat
        return play.winner

    def _club_round(self, hands: Hands, leader: int, given: list[Cards]) -> int:
        play = self._play
        clubs = self._layout.clubs
        played = []
        for place in range(SEATS):
            seat = (leader + place) % SEATS
            hand = hands[seat]
            card = given[place] if place < len(given) else lowest(hand & clubs)
            card = card or (highest(hand) if seat in play.nils else play.least_useful(hand))
            hands[seat] &= ~card
            play.out &= ~card
            played.append((card & clubs, -place, seat))
        return max(played)[2]

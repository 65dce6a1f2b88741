"""What is true of a card in a position, worked out from the engine alone. It uses none of the coach's deductions."""

from scorekeeper.engine.play.tricks import Play, Trick
from tests.coach.playing.spade_splits import cards_left, splits_of_the_spades

SPADES = "S"


class Moment:
    """A seat's turn. `has` reads the hidden hands, and `may_hold` only what this seat can know."""

    def __init__(self, position, view):
        self.position = position
        self.view = view
        self.table = view.table
        self.deck = view.table.deck
        self.rules = view.table.rules
        self.seat = view.seat
        self.partner = (view.seat + 2) % 4
        self.opponents = [(view.seat + 1) % 4, (view.seat + 3) % 4]
        self.to_play = [(view.seat + place) % 4 for place in range(1, 4 - len(view.trick))]
        self.opponents_to_play = [seat for seat in self.to_play if seat in self.opponents]
        self.taken = Play(view.finished).taken(self.table)
        self.nils = [seat for seat, bid in enumerate(view.bids) if bid.is_nil and not self.taken[seat]]
        self.their_nils = [seat for seat in self.nils if seat in self.opponents]
        self.is_covering = self.partner in self.nils
        self.is_club_round = self.rules.first_lead == "all_clubs" and not view.finished
        self.legal = position.legal
        seen = {*view.held, *view.trick, *Play(view.finished).cards}
        self.out = [card for card in self.deck.cards if card not in seen]
        self.with_partner = [card for card in view.passed if card in self.out]
        self.voids = self._shown_voids()
        self.voids |= self._voids_from_the_pass() | self._voids_from_the_bids()
        self.led = view.current.led(self.table) if view.trick else None
        self.winner = view.current.winner(self.table) if view.trick else None
        self.best = view.current.winning_card(self.table) if view.trick else None
        self.winners = [card for card in self.legal if self.wins(card)]
        self.losers = [card for card in self.legal if card not in self.winners]
        self.need = self._need_of(self.seat)
        self.their_need = self._need_of(self.opponents[0])

    def _shown_voids(self):
        voids = set()
        for trick in (*self.view.finished, self.view.current):
            for seat, card in trick.seats(self.table):
                if self.deck.suit[card] != trick.led(self.table):
                    voids.add((seat, trick.led(self.table)))
        return voids

    def _voids_from_the_pass(self):
        suits = {self.deck.suit[card] for card in self.with_partner}
        suits -= {self.deck.suit[card] for card in self.out if card not in self.with_partner}
        return {(seat, suit) for seat in self.opponents for suit in suits}

    def _voids_from_the_bids(self):
        splits = splits_of_the_spades(self.view, self.voids, self.with_partner)
        voids = set()
        for seat in (self.partner, *self.opponents) if splits else ():
            if all(split[seat] == 0 for split in splits):
                voids.add((seat, SPADES))
            if all(split[seat] == cards_left(self.view, seat) > 0 for split in splits):
                voids.update((seat, suit) for suit in "HCD")
        return voids

    def _need_of(self, seat):
        if not self.view.bids:
            return 0
        team = [seat, (seat + 2) % 4]
        contract = sum(self.view.bids[member].tricks for member in team)
        return contract - sum(self.taken[member] for member in team if self.counts(member))

    def counts(self, seat):
        """Whether the seat's tricks go toward its team's contract."""
        return self.rules.failed_nil_tricks == "help" or not self.view.bids[seat].is_nil

    def bags_cost(self):
        has_penalty = self.rules.bag_limit and self.rules.bag_penalty
        return bool(self.view.bids) and (has_penalty or self.rules.bag_points < 0)

    def of_suit(self, cards, suit):
        return [card for card in cards if self.deck.suit[card] == suit]

    def strength(self, card):
        return self.deck.suit[card] == SPADES, self.deck.rank[card]

    def has(self, seat, suit):
        return bool(self.of_suit(self.position.hands[seat], suit))

    def may_hold(self, seat, suit):
        return bool(self.of_suit(self.out, suit)) and (seat, suit) not in self.voids

    def may_trump(self, seat, suit):
        return suit != SPADES and not self.has(seat, suit) and self.may_hold(seat, SPADES)

    def must_play_a_spade(self, seat):
        return not any(self.may_hold(seat, suit) for suit in "HCD")

    def higher(self, card):
        """The cards of its suit that are out and outrank it."""
        return [other for other in self.of_suit(self.out, self.deck.suit[card]) if self.deck.beats(other, card)]

    def lower(self, card):
        return [other for other in self.of_suit(self.out, self.deck.suit[card]) if self.deck.beats(card, other)]

    def wins(self, card):
        trick = Trick(self.position.leader, (*self.view.trick, card), len(self.view.finished) + 1)
        return trick.winner(self.table) == self.seat

    def top_after(self, card):
        return card if self.wins(card) else self.best

    def beaters(self, card, seats):
        """The cards that are out, beat `card`, and may be held by one of `seats`."""
        beating = [other for other in self.out if self.deck.beats(other, card)]
        return [other for other in beating if any(self.may_hold(seat, self.deck.suit[other]) for seat in seats)]

    def should_hold(self, card):
        """Whether no opponent to come may follow with a higher card, or is known to be placed to trump."""
        led = self.led or self.deck.suit[card]
        for seat in self.opponents_to_play:
            suit = led if self.may_hold(seat, led) else SPADES
            if self.of_suit(self.beaters(card, [seat]), suit):
                return False
        return True

    def partners_options(self, card):
        """How many of the cards that partner may have to choose from would go under, and over, after `card`."""
        led = self.led or self.deck.suit[card]
        suit = SPADES if self.must_play_a_spade(self.partner) else led
        if not self.may_hold(self.partner, suit):
            return 1, 0
        options = self.of_suit(self.out, suit)
        over = sum(self.deck.beats(option, self.top_after(card)) for option in options)
        if any(self.deck.beats(self.top_after(card), passed) for passed in self.of_suit(self.with_partner, suit)):
            over = 0
        return len(options) - over, over


class Facts:
    """One card at a moment. Whatever does not depend on the card is the moment's."""

    def __init__(self, moment, card):
        self.moment = moment
        self.card = card
        self.suit = moment.deck.suit[card]
        self.is_trump = self.suit == SPADES
        self.is_lead = not moment.view.trick
        self.follows = self.suit == moment.led
        self.goes_ahead = card in moment.winners
        self.mates = sorted(moment.of_suit(moment.view.held, self.suit), key=moment.strength)
        self.keeps_higher = card != self.mates[-1]
        self.keeps_lower = card != self.mates[0]

    def __getattr__(self, name):
        return getattr(self.moment, name)

    def is_lowest(self, cards):
        return self.card in cards and self.strength(self.card) == min(map(self.strength, cards))

    def is_highest(self, cards):
        return self.card in cards and self.strength(self.card) == max(map(self.strength, cards))

"""What a seat can work out from its own cards, the cards it has seen played or passed, and bids that count spades."""

from collections.abc import Iterable, Sequence

from scorekeeper.coach.view import SEATS, SeatView, partner_of
from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card
from scorekeeper.engine.play.legal import legal_after

from .spade_counts import spade_counts

_HONOURS = "JQKA"


class Deductions:
    """Every list of cards here runs from lowest to highest.

    A seat that does not count every card remembers the spades and the honours, and not who has run out of a suit.
    """

    def __init__(self, view: SeatView, counts_every_card: bool = True) -> None:
        table = view.table
        current = view.current
        self.view = view
        self.deck = table.deck
        self.partner = partner_of(view.seat)
        self.opponents = table.teams[1 - table.team_of(view.seat)]
        self.winner = current.winner(table) if view.trick else None
        self.still_to_play = [table.left_of(view.seat, n) for n in range(1, SEATS - len(view.trick))]

        gone = [card for trick in view.finished for card in trick.cards]
        if not counts_every_card:
            gone = [card for card in gone if self.is_trump(card) or card[0] in _HONOURS]
        seen = {*view.held, *view.trick, *gone}
        self.voids = _voids(view) if counts_every_card else set()

        self.mine: dict[str, list[Card]] = {suit: [] for suit in SUIT_NAMES}
        self.unseen: dict[str, list[Card]] = {suit: [] for suit in SUIT_NAMES}
        for card in reversed(self.deck.cards):
            if card not in seen:
                self.unseen[self.deck.suit[card]].append(card)
            elif card in view.held:
                self.mine[self.deck.suit[card]].append(card)

        self.partner_holds = view.partner_holds if counts_every_card else []
        self.spade_counts = spade_counts(view, self.voids) if counts_every_card else None
        self.voids |= self._voids_by_counting()

        # Sorting here keeps the choice independent of the order in which the cards were listed.
        held = sorted((card for cards in self.mine.values() for card in cards), key=self._strength)
        self.legal = legal_after(table, view.finished, held, view.trick)
        self.is_club_round = current.is_club_round(table)

    def _voids_by_counting(self) -> set[tuple[int, str]]:
        """Those that follow from the cards passed and from the counts of spades, before any trick shows them."""
        voids = set[tuple[int, str]]()
        for suit in {self.deck.suit[card] for card in self.partner_holds}:
            if set(self.unseen[suit]) <= set(self.partner_holds):
                voids.update((seat, suit) for seat in self.opponents)
        if self.spade_counts is None:
            return voids
        for seat in (self.partner, *self.opponents):
            spades = self.spade_counts[seat]
            cards_left = len(self.view.held) - (seat not in self.still_to_play)
            if spades[-1] == 0:
                voids.add((seat, SPADES))
            elif spades[0] == cards_left:
                voids.update((seat, suit) for suit in SUIT_NAMES if suit != SPADES)
        return voids

    def _strength(self, card: Card) -> tuple[bool, int]:
        return self.is_trump(card), self.deck.rank[card]

    @property
    def led(self) -> str:
        return self.deck.suit[self.view.trick[0]]

    @property
    def best(self) -> Card:
        """The card that holds the trick so far."""
        return self.view.trick[self.deck.winning_place(self.view.trick)]

    @property
    def winners(self) -> list[Card]:
        best = self.best
        return [card for card in self.legal if self.deck.beats(card, best)]

    @property
    def losers(self) -> list[Card]:
        winners = self.winners
        return [card for card in self.legal if card not in winners]

    def is_trump(self, card: Card) -> bool:
        return self.deck.suit[card] == SPADES

    def suit_name(self, card: Card) -> str:
        return SUIT_NAMES[self.deck.suit[card]]

    def follows(self, card: Card) -> bool:
        return self.deck.suit[card] == self.led

    def suit_mates(self, card: Card) -> list[Card]:
        """This seat's cards in the suit of `card`."""
        return self.mine[self.deck.suit[card]]

    def above(self, card: Card) -> int:
        """How many unseen cards of its suit outrank `card`."""
        rank = self.deck.rank
        return sum(rank[other] > rank[card] for other in self.unseen[self.deck.suit[card]])

    def below(self, card: Card) -> int:
        return len(self.unseen[self.deck.suit[card]]) - self.above(card)

    def cheapest_equal(self, cards: Sequence[Card]) -> Card:
        """The lowest of `cards` that does the work of the highest, because no unseen card lies between."""
        top = cards[-1]
        return next(c for c in cards if c in self.suit_mates(top) and self.above(c) == self.above(top))

    @property
    def top_trumps(self) -> int:
        """How many of this seat's spades nothing beats, either unseen or in this trick."""
        return sum(
            not self.above(card) and all(self.deck.beats(card, other) for other in self.view.trick)
            for card in self.mine[SPADES]
        )

    def is_out_of(self, seat: int, suit: str) -> bool:
        return (seat, suit) in self.voids or not self.unseen[suit]

    def can_trump(self, seats: Iterable[int], suit: str) -> bool:
        """Whether one of `seats` is known to be out of a side suit and may still hold a spade."""
        return suit != SPADES and any(self.is_out_of(seat, suit) and not self.is_out_of(seat, SPADES) for seat in seats)

    def partner_can_duck(self, card: Card) -> bool:
        """Whether partner is known, from the pass, to hold a lower card of the same suit."""
        suit = self.deck.suit
        return any(suit[other] == suit[card] and self.deck.beats(card, other) for other in self.partner_holds)

    def has_only_spades(self, seat: int) -> bool:
        return all(self.is_out_of(seat, suit) for suit in SUIT_NAMES if suit != SPADES)

    def threats_to(self, card: Card, seats: Sequence[int]) -> list[Card]:
        """The unseen cards that beat `card`, once it holds the trick, and that one of `seats` may still hold."""
        suits = {self.deck.suit[card], SPADES}
        held = [suit for suit in sorted(suits) if not all(self.is_out_of(seat, suit) for seat in seats)]
        return [other for suit in held for other in self.unseen[suit] if self.deck.beats(other, card)]

    def best_after(self, card: Card) -> Card:
        """The card that holds the trick once `card` is played."""
        return card if not self.view.trick or self.deck.beats(card, self.best) else self.best

    @property
    def opponents_to_play(self) -> list[int]:
        return [seat for seat in self.still_to_play if seat in self.opponents]

    def should_hold(self, card: Card) -> bool:
        """Whether `card`, once it holds the trick, is safe from every threat that is known."""
        later = self.opponents_to_play
        if not self.follows(card):
            return not (self.above(card) and self.can_trump(later, self.led))
        if self.can_trump(later, self.led):
            return False
        return not self.above(card) or all(self.is_out_of(seat, self.led) for seat in later)


def _voids(view: SeatView) -> set[tuple[int, str]]:
    """Each seat with a suit that it did not follow, unless it has played one since: a record may hold a renege."""
    table = view.table
    voids = set[tuple[int, str]]()
    for trick in (*view.finished, view.current) if view.trick else view.finished:
        led = trick.led(table)
        for seat, card in trick.seats(table):
            if (suit := table.deck.suit[card]) != led:
                voids.add((seat, led))
            if voids:
                voids.discard((seat, suit))
    return voids

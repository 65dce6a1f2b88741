"""The cards of a hand as far as they are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.engine.cards import CLUBS, Card
from scorekeeper.engine.rules.table import Table

from .books import Books


@dataclass(frozen=True)
class Trick:
    leader: int
    cards: tuple[Card, ...]
    number: int | None = None
    follows: bool = False
    """Known to come straight after the trick listed before it, or to be the first of the hand."""

    def seats(self, table: Table) -> Iterator[tuple[int, Card]]:
        size = table.size
        return ((seat % size, card) for seat, card in enumerate(self.cards, self.leader))

    def is_finished(self, table: Table) -> bool:
        return len(self.cards) == table.size

    def is_club_round(self, table: Table) -> bool:
        """Whether everybody owes it their lowest club."""
        return self.number == 1 and table.rules.first_lead == "all_clubs"

    def led(self, table: Table) -> str:
        """The suit to follow."""
        return CLUBS if self.is_club_round(table) else table.deck.suit[self.cards[0]]

    def winner(self, table: Table) -> int:
        """Who holds the trick, with the cards played so far."""
        return table.left_of(self.leader, self._winning_place(table))

    def winning_card(self, table: Table) -> Card:
        return self.cards[self._winning_place(table)]

    def _winning_place(self, table: Table) -> int:
        deck = table.deck
        if not self.is_club_round(table):
            return deck.winning_place(self.cards)
        clubs = [(deck.rank[card], place) for place, card in enumerate(self.cards) if deck.suit[card] == CLUBS]
        return max(clubs)[1] if clubs else 0


@dataclass(frozen=True)
class Shown:
    """Some or all of what a player holds after the last trick on record."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Play:
    """The cards on record for a hand: its tricks or piles, cards shown, and any claim."""

    tricks: tuple[Trick, ...] = ()
    shows: tuple[Shown, ...] = ()
    claimer: int | None = None
    lead: int | None = None
    broken: bool | None = None
    books: Books | None = None
    """In place of the tricks, where their leaders or order are not known."""

    def __bool__(self) -> bool:
        return self != Play()

    @property
    def cards(self) -> list[Card]:
        """Every card on record, played or shown."""
        played = self.books.cards if self.books else [card for trick in self.tricks for card in trick.cards]
        return played + [card for shown in self.shows for card in shown.cards]

    def shown_by(self, seat: int) -> tuple[Card, ...]:
        return tuple(card for shown in self.shows if shown.seat == seat for card in shown.cards)

    def winners(self, table: Table) -> tuple[int, ...]:
        return tuple(trick.winner(table) for trick in self.tricks if trick.is_finished(table))

    def yet_to_play(self, table: Table) -> set[int]:
        """The seats that still owe a card to the last trick on record."""
        if not self.tricks:
            return set()
        return set(range(table.size)) - {seat for seat, _ in self.tricks[-1].seats(table)}

    def most_held(self, table: Table, seat: int) -> int:
        """How many cards a seat can still hold, after the last one on record."""
        gone = sum(len(book.cards) == table.size for book in self.books.all) if self.books else 0
        for trick in self.tricks:
            gone = trick.number or gone + 1
        return table.tricks - gone + (1 if seat in self.yet_to_play(table) else 0)

    def unshown(self, table: Table, seat: int) -> int:
        """How many of the cards that a seat still holds are not on record."""
        return self.most_held(table, seat) - len(self.shown_by(seat))

    def is_complete(self, table: Table) -> bool:
        return len(self.tricks) == table.tricks and self.tricks[-1].is_finished(table)

    def taken(self, table: Table) -> tuple[int, ...]:
        winners = self.winners(table)
        return tuple(winners.count(seat) for seat in range(table.size))


def place_name(table: Table, tricks: Sequence[Trick], index: int) -> str:
    """Returns a name for the trick, such as "trick 4" or "the earlier trick"."""
    if tricks[index].number is not None:
        return f"{table.word} {tricks[index].number}"
    if len(tricks) <= 2:
        return f"the {table.word}" if len(tricks) == 1 else f"the {('earlier', 'later')[index]} {table.word}"
    return f"listed {table.word} {index + 1}"

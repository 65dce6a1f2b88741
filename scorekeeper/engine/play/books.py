"""Books as they lie on the table, where nobody need know who led them or who played which card."""

from dataclasses import dataclass

from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name
from scorekeeper.engine.rules.table import Table


@dataclass(frozen=True)
class Book:
    cards: tuple[Card, ...]
    in_order: bool = False
    leader: int | None = None
    """Only for a loose book. In a pile it follows from the book before."""
    opens: bool = False
    """A loose book that is known to be the hand's first."""


@dataclass(frozen=True)
class Pile:
    seat: int | None
    """One of the team that won the books. None for loose books, taken from anywhere in the hand."""
    books: tuple[Book, ...] = ()
    """Earliest first."""


@dataclass(frozen=True)
class Led:
    card: Card


@dataclass(frozen=True)
class LedTo:
    """The suit that was led to a card's book: "she cut hearts" does not say which heart."""

    card: Card
    suit: str


@dataclass(frozen=True)
class Played:
    card: Card
    seat: int


Fact = Led | LedTo | Played
"""Something that the table agrees on. With two decks, it holds for at least one of the two cards."""


@dataclass(frozen=True)
class Books:
    """Either every team's pile, or one pile of loose books."""

    piles: tuple[Pile, ...]
    facts: tuple[Fact, ...] = ()
    first_leader: int | None = None
    """Where the table says so. It then outlasts a change of dealer."""

    @classmethod
    def loose(cls, *books: Book) -> "Books":
        return cls((Pile(None, books),))

    @property
    def are_loose(self) -> bool:
        return any(pile.seat is None for pile in self.piles)

    @property
    def all(self) -> list[Book]:
        """Pile after pile. A book's place in this list is its index."""
        return [book for pile in self.piles for book in pile.books]

    @property
    def cards(self) -> list[Card]:
        return [card for book in self.all for card in book.cards]

    def are_whole(self, table: Table) -> bool:
        return not self.are_loose and len(self.all) == table.tricks

    def won_by(self, table: Table, team: int) -> int:
        return sum(len(pile.books) for pile in self.piles if pile.seat in table.teams[team])

    def place_of(self, index: int) -> tuple[int, int]:
        """Which pile a book is in, and how many lie before it there."""
        return [(at, place) for at, pile in enumerate(self.piles) for place in range(len(pile.books))][index]

    def index_of(self, pile: int, place: int) -> int:
        return sum(len(earlier.books) for earlier in self.piles[:pile]) + place

    def part_of(self, index: int) -> tuple[str, int]:
        """The `part` and `index` of an error about a book."""
        return ("loose book", index) if self.are_loose else ("pile", self.place_of(index)[0])

    def name_of(self, table: Table, index: int) -> str:
        at, place = self.place_of(index)
        seat = self.piles[at].seat
        books = len(self.piles[at].books)
        if seat is not None:
            return f"book {place + 1} of {table.labels[table.team_of(seat)]}"
        if books > 2:
            return f"listed book {place + 1}"
        return "the book" if books == 1 else f"the {('earlier', 'later')[place]} book"


def fact_text(table: Table, fact: Fact) -> str:
    card = card_name(fact.card)
    match fact:
        case Played(seat=seat):
            return f"{table.players[seat]} played the {card}"
        case LedTo(suit=suit):
            return f"{SUIT_NAMES[suit]}s were led to the book with the {card}"
    return f"the {card} was led"

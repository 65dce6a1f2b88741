"""Each team's pile of books, and any cards still held."""

from dataclasses import replace

from flask import request

from scorekeeper.engine.cards import SUIT_NAMES, Card, parse_cards
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Book, Books, Pile, Played
from scorekeeper.engine.play.checks import check_cards, check_play
from scorekeeper.engine.play.tricks import Play, Shown
from scorekeeper.engine.referee.accusation import CUT, Accusation
from scorekeeper.engine.words import count
from scorekeeper.formats.record.piles import write_fact
from scorekeeper.web.referee.dispute import Dispute

from .picker import Key, Slot, slots
from .renege import BooksPicker

_Stack = list[tuple[Card, ...]]


def _text_of(stack: _Stack) -> str:
    return "".join(f"{' '.join(book)}/" for book in stack)


def fields_of(dispute: Dispute, play: Play, books: Books) -> dict[str, str]:
    """The page's fields for piles that were kept or pasted."""
    table = dispute.table
    return {
        **{f"p{table.team_of(pile.seat or 0)}": _text_of([book.cards for book in pile.books]) for pile in books.piles},
        **{f"s{seat}": " ".join(play.shown_by(seat)) for seat in range(table.size)},
        "done": "1",
        "order": "yes" if any(book.in_order for book in books.all) else "no",
        "dealt": "" if books.first_leader is None else str(table.left_of(books.first_leader, -1)),
        "facts": ";".join(write_fact(fact, dispute.by_seat) for fact in books.facts),
    }


class Piles(BooksPicker):
    """Cards go to the pile of team `to`, at its book `at`, or to the hand of seat `shows`.

    `who`, `suit` and `named` are the accusation that led here, and the cards of the book that it is about.
    """

    def __init__(self, dispute: Dispute) -> None:
        table = dispute.table
        piles = [f"p{team}" for team in range(len(table.teams))]
        self.card_fields = piles + [f"s{seat}" for seat in range(table.size)]
        state = ("to", "at", "shows", "done", "order", "dealt", "open", "moving")
        super().__init__(dispute, *self.card_fields, *state, "who", "suit", "named")
        # An accusation brings no piles of its own, so it must not push aside a draft or those kept with the hand.
        if "who" in request.values and not any(name in request.values for name in (*piles, "do")):
            self.is_fresh = True
        if self.is_fresh and dispute.kept.books and not dispute.kept.books.are_loose:
            self.fields |= fields_of(dispute, dispute.kept, dispute.kept.books)
        self.take_taps()

    def stack(self, team: int) -> _Stack:
        text = self.fields[f"p{team}"]
        return [parse_cards(book) for book in text.removesuffix("/").split("/")] if text else []

    def _store(self, team: int, stack: _Stack) -> None:
        self.fields[f"p{team}"] = _text_of(stack)

    @property
    def team(self) -> int:
        return self.choice("to", len(self.table.teams)) or 0

    @property
    def shower(self) -> int | None:
        """The seat whose remaining cards are being tapped in, if any."""
        return self.seat("shows")

    @property
    def dealer(self) -> int | None:
        """The dealer, or None under rules where the deal does not decide who leads first."""
        if self.table.rules.first_lead != "dealers_left":
            return None
        return self.dispute.dealer if (chosen := self.seat("dealt")) is None else chosen

    @property
    def books(self) -> Books:
        in_order = self.fields["order"] == "yes"
        stacks = [self.stack(team) for team in range(len(self.table.teams))]
        piles = (Pile(team, tuple(Book(cards, in_order) for cards in stack)) for team, stack in enumerate(stacks))
        facts = self.facts_about([card for stack in stacks for book in stack for card in book])
        return Books(tuple(piles), facts, None if self.dealer is None else self.table.left_of(self.dealer))

    @property
    def play(self) -> Play:
        shows = (Shown(seat, self.cards(f"s{seat}")) for seat in range(self.table.size))
        return Play(shows=tuple(shown for shown in shows if shown.cards), books=self.books)

    @property
    def is_entered(self) -> bool:
        return bool(self.fields["done"])

    @property
    def is_draft(self) -> bool:
        return super().is_draft and self.play != self.dispute.kept

    @property
    def opened(self) -> int | None:
        """The index of the book that is being looked into."""
        return self.choice("open", len(self.books.all))

    @property
    def is_moving_a_book(self) -> bool:
        """A book on its way to its place can make anybody look guilty, so there is no verdict until it is there."""
        return bool(self.fields["moving"]) and self.opened is not None

    def check(self) -> None:
        """A book may be unfinished only while cards are being tapped."""
        books = self.books
        if len(books.all) > self.table.tricks:
            raise GameError(f"That would be one book more than a hand's {self.table.tricks}. Is it for another pile?")
        check_cards(self.table, self.play)
        if self.is_entered and not books.all:
            raise GameError("Tap in the books first.")
        if not self.is_entered:
            whole = (replace(pile, books=tuple(filter(self._is_whole, pile.books))) for pile in books.piles)
            books = Books(tuple(whole))
        check_play(self.table, self.dispute.dealer, replace(self.play, books=books))

    def _is_whole(self, book: Book) -> bool:
        return len(book.cards) >= self.table.size

    def _next_place(self, team: int) -> int:
        """The first unfinished book, or else a new one."""
        stack = self.stack(team)
        return next((place for place, book in enumerate(stack) if len(book) < self.table.size), len(stack))

    def prompt_for(self, team: int) -> str:
        place = self._next_place(team)
        label = self.table.labels[team]
        return f"Book {place + 1} won by {label}" if place else f"The first book won by {label}"

    @property
    def prompt(self) -> str:
        if self.shower is not None:
            return f"Cards {self.table.players[self.shower]} still holds, or has just played"
        return self.prompt_for(self.team)

    @property
    def tray(self) -> list[Slot]:
        if self.shower is not None:
            return slots(self.cards(f"s{self.shower}"), prompt=self.prompt, first=self.first_held(self.shower))
        stack = [*self.stack(self.team), ()]
        place = self._next_place(self.team)
        first = self.first_in_book(self.books.index_of(self.team, place))
        return slots(stack[place], self.table.size, self.prompt, stack[place - 1] if place else (), first)

    def first_in_book(self, index: int) -> int:
        """Where that book's cards start in `play.cards`."""
        return sum(len(book.cards) for book in self.books.all[:index])

    def first_held(self, seat: int) -> int:
        return len(self.books.cards) + sum(len(self.cards(f"s{other}")) for other in range(seat))

    @property
    def accusation(self) -> Accusation | None:
        seat = self.seat("who")
        if seat is None or self.fields["suit"] not in SUIT_NAMES:
            return None
        named = [card for card in self.fields["named"].split() if card in self.table.deck.suit]
        return Accusation(self.table, seat, self.fields["suit"], tuple(named[: CUT + 1]))

    @property
    def keys(self) -> dict[Card, Key]:
        if self.shower is not None or self.table.deck.packs > 1:
            return super().keys
        return self._keys(Play(books=self.books))

    def tally(self, team: int) -> str:
        books = sum(map(self._is_whole, self.books.piles[team].books))
        hand = self.dispute.hand
        return f"{books} of {hand.tricks_of(self.table.teams[team])}" if hand.took else count(books, "book")

    def add(self, card: Card) -> None:
        self.fields["open"] = ""
        if self.shower is not None:
            self.put(f"s{self.shower}", (*self.cards(f"s{self.shower}"), card))
            return
        self._let_go_of(card)
        stack = self.stack(self.team)
        place = self._next_place(self.team)
        stack[place : place + 1] = [(*stack[place], card) if place < len(stack) else (card,)]
        self._store(self.team, stack)
        is_whole = len(self.books.cards) == self.table.tricks * self.table.size
        self.fields["at"] = str(place)
        self.fields["done"] = "1" if is_whole else self.fields["done"]

    def _let_go_of(self, card: Card) -> None:
        """A card that was shown and is now in a book was played by whoever showed it."""
        if self.table.deck.packs > 1:
            return
        for seat, cards in ((shown.seat, shown.cards) for shown in self.play.shows if card in shown.cards):
            self.put(f"s{seat}", [other for other in cards if other != card])
            self.add_fact(self.code_of(Played(card, seat)))

    def undo(self) -> None:
        self.fields["done"] = ""
        if self.shower is not None:
            self.put(f"s{self.shower}", self.cards(f"s{self.shower}")[:-1])
            return
        while self.team and not self.stack(self.team):
            self.fields.update(to=str(self.team - 1), at="")
        if stack := self.stack(self.team):
            place = len(stack) - 1 if (at := self.choice("at", len(stack))) is None else at
            stack[place : place + 1] = [stack[place][:-1]] if len(stack[place]) > 1 else []
            self._store(self.team, stack)
            self.fields["at"] = str(place) if place < len(stack) and len(stack[place]) < self.table.size else ""

    def tap(self, action: str, argument: str) -> None:
        self.fields["moving"] = self.fields["moving"] if action == "resume" else ""
        if action in ("pile", "hand"):
            self.fields.update(to=argument if action == "pile" else self.fields["to"], at="", done="", open="")
            self.fields["shows"] = argument if action == "hand" else ""
        elif action == "kept" and (kept := self.dispute.kept).books:
            self.clear()
            self.fields |= fields_of(self.dispute, kept, kept.books)
        elif action == "book" and self.opened is not None:
            self._change_book(self.opened, argument)
        super().tap(action, argument)

    def put_right(self, corrected: Play) -> None:
        if corrected.books:
            self.fields |= fields_of(self.dispute, corrected, corrected.books)
            self.fields.update(open="", at="")

    def _change_book(self, index: int, how: str) -> None:
        team, place = self.books.place_of(index)
        stack = self.stack(team)
        book = stack.pop(place)
        if how in ("earlier", "later"):
            place = max(place - 1, 0) if how == "earlier" else min(place + 1, len(stack))
            stack.insert(place, book)
        elif how in map(str, range(len(self.table.teams))):
            self._store(team, stack)
            team = int(how)
            stack = [*self.stack(int(how)), book]
            place = len(stack) - 1
        self._store(team, stack)
        was_moved = how != "remove"
        self.fields["open"] = str(self.books.index_of(team, place)) if was_moved else ""
        self.fields["moving"] = "1" if was_moved else ""
        self.fields["done"] = self.fields["done"] if self.books.all else ""

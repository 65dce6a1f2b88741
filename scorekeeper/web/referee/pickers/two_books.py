"""The quick check for a renege: an earlier book, and then a later one or a shown card."""

from dataclasses import replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.books import Book, Books
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.web.referee.dispute import Dispute

from .picker import Slot, slots
from .renege import BooksPicker

_PARTS = ("", "_by", "_order")
"""A book's fields: its cards, who led it, and whether the cards are in the order played."""


class TwoBooks(BooksPicker):
    def __init__(self, dispute: Dispute) -> None:
        books = (book + part for book in ("a", "b", "spare") for part in _PARTS)
        super().__init__(dispute, *books, "shown", "first", "short")
        for book in "ab":
            # A link that names a leader and says nothing of the order lists the cards as played.
            self.fields[f"{book}_order"] = self.fields[f"{book}_order"] or (
                "yes" if self.fields[f"{book}_by"] else "no"
            )
        self.take_taps()

    def book(self, name: str) -> Book:
        opens = name == "a" and bool(self.fields["first"])
        return Book(self.cards(name), self.fields[f"{name}_order"] == "yes", self.seat(f"{name}_by"), opens)

    def trick(self, name: str) -> Trick | None:
        """Only if it is known who played each card."""
        book = self.book(name)
        if book.leader is None or not book.in_order:
            return None
        return Trick(book.leader, book.cards, 1 if book.opens else None)

    @property
    def is_shown(self) -> bool:
        return bool(self.fields["shown"])

    @property
    def on_first(self) -> bool:
        return len(self.cards("a")) < self.table.size

    @property
    def is_entered(self) -> bool:
        """The later book may stop short, but only when the user says so."""
        later = self.cards("b")
        return bool(later) and (len(later) == self.table.size or self.is_shown or bool(self.fields["short"]))

    @property
    def asks_who_showed(self) -> bool:
        return self.is_shown and self.seat("b_by") is None

    @property
    def is_draft(self) -> bool:
        return super().is_draft and all(ruling.evidence != self.play for ruling in self.dispute.hand.rulings)

    @property
    def play(self) -> Play:
        names = [name for name in "ab" if self.cards(name)]
        shows: tuple[Shown, ...] = ()
        if self.is_shown and "b" in names and (seat := self.seat("b_by")) is not None:
            names = names[:-1]
            shows = (Shown(seat, self.cards("b")),)
        tricks = [trick for name in names if (trick := self.trick(name))]
        if len(tricks) == len(names):
            return Play(tuple(tricks), shows)
        books = Books.loose(*map(self.book, names))
        return Play(shows=shows, books=replace(books, facts=self.facts_about(books.cards)))

    @property
    def prompt(self) -> str:
        if self.on_first:
            return "Tap the earlier book's cards"
        return "Tap the card shown" if self.is_shown else "Tap the later book's cards"

    @property
    def tray(self) -> list[Slot]:
        if self.on_first:
            return slots(self.cards("a"), self.table.size, self.prompt)
        return slots(self.cards("b"), 1 if self.is_shown else self.table.size, self.prompt, self.cards("a"))

    def add(self, card: Card) -> None:
        name = "a" if self.on_first else "b"
        self.put(name, (*self.cards(name), card))

    def undo(self) -> None:
        name = "b" if self.cards("b") else "a"
        self.put(name, self.cards(name)[:-1])
        self.fields.update(short="", facts="", passed="")

    def clear(self) -> None:
        super().clear()
        self.fields.update(a_order="no", b_order="no")

    def tap(self, action: str, argument: str) -> None:
        if action == "swap":
            self._exchange("a", "b")
            self.fields["first"] = ""
        elif action == "judge":
            self.fields["short"] = "1"
        elif action == "set" and argument.startswith("shown:") and (argument != "shown:") != self.is_shown:
            # The later book and the shown card are different cards. Each waits while the other is in use.
            self._exchange("b", "spare")
            fits = set(self.cards("b")).isdisjoint(self.cards("a"))
            self.fields.update(b=self.fields["b"] if fits else "", b_order=self.fields["b_order"] or "no", short="")
        super().tap(action, argument)

    def put_right(self, corrected: Play) -> None:
        """Two books allow just one slip."""
        self.tap("swap", "")

    def _exchange(self, one: str, other: str) -> None:
        for part in _PARTS:
            self.fields[one + part], self.fields[other + part] = self.fields[other + part], self.fields[one + part]

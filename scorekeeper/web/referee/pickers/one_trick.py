"""Who won this trick?"""

from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.books import Book, Books
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.referee.exhibits import Exhibit, trick_exhibit
from scorekeeper.engine.referee.findings import with_spades_explained
from scorekeeper.web.referee.dispute import Dispute

from .picker import Picker, Slot, slots


class OneTrick(Picker):
    card_fields = ("a",)

    def __init__(self, dispute: Dispute) -> None:
        super().__init__(dispute, "a", "a_by", "first")
        self.take_taps()

    @property
    def trick(self) -> Trick:
        return Trick(self.seat("a_by") or 0, self.cards("a"), 1 if self.fields["first"] else None)

    @property
    def play(self) -> Play:
        if self.seat("a_by") is None and self.trick.cards:
            return Play(books=Books.loose(Book(self.trick.cards)))
        return Play((self.trick,) if self.trick.cards else ())

    @property
    def is_draft(self) -> bool:
        return super().is_draft and not self.why

    @property
    def prompt(self) -> str:
        return "Tap the next card" if self.trick.cards else "Tap the card that was led"

    @property
    def tray(self) -> list[Slot]:
        return slots(self.trick.cards, self.table.size, "Tap the next card", first=0)

    def add(self, card: Card) -> None:
        self.put("a", (*self.trick.cards, card))

    def undo(self) -> None:
        self.put("a", self.trick.cards[:-1])

    @property
    def headline(self) -> str:
        card = card_name(self.trick.winning_card(self.table))
        if self.seat("a_by") is None:
            return f"The {card} wins"
        return f"{self.table.players[self.trick.winner(self.table)]} wins with the {card}"

    @property
    def exhibit(self) -> Exhibit:
        return trick_exhibit(self.table, self.trick, "", is_named=self.seat("a_by") is not None)

    @property
    def why(self) -> str:
        """Empty until the trick is finished."""
        table = self.table
        played = self.trick
        if not played.is_finished(table):
            return ""
        suit = table.deck.suit
        card = played.winning_card(table)
        if played.is_club_round(table):
            return with_spades_explained(f"Only a club can win the first {table.word}.", table, played.cards)
        led = SUIT_NAMES[suit[played.cards[0]]]
        why = "The highest spade wins." if suit[card] == SPADES else f"No spade was played, so the highest {led} wins."
        why = with_spades_explained(why, table, played.cards)
        if card in table.rules.top_trumps:
            why += f" The {card_name(card)} ranks above the ace."
        if played.cards.count(card) > 1:
            why += " Of two identical cards, the later wins."
        return why

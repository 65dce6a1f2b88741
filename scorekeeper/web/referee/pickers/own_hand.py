"""One player's cards, for a suggested bid. They are private, so they are never in an address or a draft."""

from flask import request

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.tricks import Play, Shown
from scorekeeper.web.referee.dispute import Dispute

from .picker import Key, Picker, Slot, slots


class OwnHand(Picker):
    def __init__(self, dispute: Dispute) -> None:
        super().__init__(dispute, "held", "seat")
        self.table = dispute.game.latest_table
        if request.method == "POST":
            self.take_taps()
        else:
            self.fields["held"] = ""

    @property
    def held(self) -> list[Card]:
        """Less any that a change of rules has taken out of the deck."""
        return [card for card in dict.fromkeys(self.cards("held")) if card in self.table.deck.suit][: self.table.tricks]

    @property
    def play(self) -> Play:
        return Play(shows=(Shown(0, tuple(self.held)),))

    @property
    def prompt(self) -> str:
        return f"Tap your cards: {len(self.held)} of {self.table.tricks}"

    @property
    def tray(self) -> list[Slot]:
        return slots(self.held, self.table.tricks)

    @property
    def keys(self) -> dict[Card, Key]:
        held = self.held
        return {card: Key(card, 1, "in hand" if card in held else "") for card in self.table.deck.cards}

    def add(self, card: Card) -> None:
        """A second tap takes the card back."""
        held = self.held
        if card not in held and len(held) == self.table.tricks:
            raise GameError(f"A hand has {self.table.tricks} cards. Tap one to take it back first.")
        self.put("held", [other for other in held if other != card] if card in held else [*held, card])

    def undo(self) -> None:
        self.put("held", self.held[:-1])

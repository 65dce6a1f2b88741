"""Was a bid false? The spades that each player is known to have had."""

from scorekeeper.engine.cards import SPADES, Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.tricks import Play, Shown
from scorekeeper.web.referee.dispute import Dispute

from .picker import Key, Picker, Slot, slots


class SpadesHeld(Picker):
    def __init__(self, dispute: Dispute) -> None:
        self.card_fields = tuple(f"h{seat}" for seat in range(dispute.table.size))
        super().__init__(dispute, *self.card_fields, "to")
        self.take_taps()

    @property
    def play(self) -> Play:
        held = (Shown(seat, self.cards(name)) for seat, name in enumerate(self.card_fields))
        return Play(shows=tuple(shown for shown in held if shown.cards))

    @property
    def holder(self) -> int | None:
        return self.seat("to")

    def prompt_for(self, seat: int | None) -> str:
        return "Tap whose bid it is" if seat is None else f"Tap {self.table.players[seat]}'s spades"

    @property
    def prompt(self) -> str:
        return self.prompt_for(self.holder)

    @property
    def tray(self) -> list[Slot]:
        if self.holder is None:
            return []
        places = self.places_held(self.holder)
        return slots(self.play.shown_by(self.holder), prompt=self.prompt, first=places[0] if places else None)

    @property
    def keys(self) -> dict[Card, Key]:
        return self._spades_of(super().keys)

    @property
    def keys_to_change_to(self) -> dict[Card, Key]:
        return self._spades_of(super().keys_to_change_to)

    def _spades_of(self, keys: dict[Card, Key]) -> dict[Card, Key]:
        return {card: key for card, key in keys.items() if self.table.deck.suit[card] == SPADES}

    def add(self, card: Card) -> None:
        if self.holder is None:
            raise GameError("First tap whose bid it is.")
        name = self.card_fields[self.holder]
        self.put(name, (*self.cards(name), card))

    def undo(self) -> None:
        if self.holder is not None:
            name = self.card_fields[self.holder]
            self.put(name, self.cards(name)[:-1])

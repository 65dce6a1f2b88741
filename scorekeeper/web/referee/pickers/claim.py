"""Are the rest theirs? Everybody's remaining cards, and any that are already on the table."""

from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Book, Books
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.endgame import endgame_of
from scorekeeper.engine.play.tricks import Play, Shown, Trick
from scorekeeper.web.referee.dispute import Dispute

from .picker import Picker, Slot, slots

_ON_THE_TABLE = "t"


class Claim(Picker):
    def __init__(self, dispute: Dispute) -> None:
        self._hands = [f"h{seat}" for seat in range(dispute.table.size)]
        self.card_fields = (_ON_THE_TABLE, *self._hands)
        super().__init__(dispute, *self._hands, _ON_THE_TABLE, "to", "done", "claimer", "lead", "unbroken", "judged")
        self._kept_fields = self._fields_of(dispute.kept) if dispute.kept.claimer is not None else {}
        if self.is_fresh:
            self.fields |= self._kept_fields
        self.take_taps()

    def _fields_of(self, play: Play) -> dict[str, str]:
        """The page's fields for a claim that was kept."""
        ending = endgame_of(self.table, self.dispute.dealer, play)
        fields = {name: " ".join(cards) for name, cards in zip(self._hands, ending.hands, strict=True)}
        fields[_ON_THE_TABLE] = " ".join(ending.trick)
        fields.update(claimer=str(play.claimer), lead=str(ending.leader), unbroken="" if ending.broken else "1")
        fields.update(done="1", judged="1")
        return fields

    @property
    def is_kept(self) -> bool:
        """Whether this is the claim that is kept with the hand."""
        return bool(self._kept_fields) and self._kept_fields.items() <= self.fields.items()

    @property
    def is_draft(self) -> bool:
        return super().is_draft and not self.is_kept

    @property
    def held(self) -> tuple[Shown, ...]:
        return tuple(Shown(seat, self.cards(hand)) for seat, hand in enumerate(self._hands))

    @property
    def on_the_table(self) -> tuple[Card, ...]:
        return self.cards(_ON_THE_TABLE)

    @property
    def holder(self) -> int | None:
        """The seat whose cards are being tapped in, or None while they go on the table."""
        return None if self.fields["to"] == _ON_THE_TABLE else self.seat("to") or 0

    @property
    def play(self) -> Play:
        """Without a leader, which may not have been given yet."""
        return Play(shows=self.held, books=Books.loose(Book(self.on_the_table)) if self.on_the_table else None)

    def claimed(self) -> Play:
        claimer = self.seat("claimer")
        lead = self.seat("lead")
        if claimer is None or lead is None:
            raise GameError(f"Say who claims the rest, and who {'led' if self.on_the_table else 'leads next'}.")
        is_first = max(len(shown.cards) for shown in self.held) == self.table.tricks
        tricks = (Trick(lead, self.on_the_table),) if self.on_the_table else ()
        play = Play(tricks, self.held, claimer, lead, not self.fields["unbroken"] and not is_first)
        check_play(self.table, self.dispute.dealer, play)
        return play

    def prompt_for(self, holder: int | None) -> str:
        if holder is None:
            return "Tap the cards on the table, in order"
        return f"Tap the cards {self.table.players[holder]} holds"

    @property
    def prompt(self) -> str:
        return self.prompt_for(self.holder)

    @property
    def tray(self) -> list[Slot]:
        return slots(self.cards(self._pile), self._due, self.prompt, first=self.first_place(self.holder))

    def first_place(self, holder: int | None) -> int:
        """Where that player's cards, or those on the table, start in `play.cards`."""
        if holder is None:
            return 0
        return len(self.on_the_table) + sum(len(shown.cards) for shown in self.held[:holder])

    @property
    def _pile(self) -> str:
        return _ON_THE_TABLE if self.holder is None else self._hands[self.holder]

    @property
    def _due(self) -> int:
        """The first hand tells how many cards each holds, unless some have played to this trick."""
        return len(self.held[0].cards) if self.holder and not self.on_the_table else 0

    @property
    def toggles(self) -> bool:
        """With one deck, a second tap on a card can only mean that the first was a slip."""
        return self.table.deck.packs == 1

    def add(self, card: Card) -> None:
        piles = (pile for pile in (*self._hands, _ON_THE_TABLE) if card in self.cards(pile))
        if self.toggles and (old := next(piles, None)):
            self.put(old, [other for other in self.cards(old) if other != card])
            if old == self._pile:
                return
        if self.holder is None and len(self.on_the_table) == self.table.size - 1:
            raise GameError(f"That would finish the {self.table.word}. Leave it out, and let its winner lead next.")
        self.put(self._pile, (*self.cards(self._pile), card))
        if self.holder and len(self.cards(self._pile)) == self._due:
            waiting = [shown.seat for shown in self.held if not shown.cards]
            self.fields.update({"to": str(waiting[0])} if waiting else {"done": "1"})

    def undo(self) -> None:
        """The next card then goes where this one was."""
        while self.holder and not self.cards(self._pile):
            self.fields["to"] = str(self.holder - 1)
        self.put(self._pile, self.cards(self._pile)[:-1])
        self.fields["done"] = ""

    def tap(self, action: str, argument: str) -> None:
        if action == "judge":
            self.fields.update(done="1", judged="1")
        elif action != "resume":
            self.fields["judged"] = ""
        if argument.startswith("to:"):
            self.fields["done"] = ""
        super().tap(action, argument)

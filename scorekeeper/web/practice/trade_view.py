"""What the practice table shows of the cards passed on a Nil. Of the opponents' trade, that is only its size."""

from collections.abc import Sequence

from scorekeeper.engine.cards import Card, card_name
from scorekeeper.engine.words import count, listing
from scorekeeper.practice.state import LEARNER, PARTNER, THEM, Phase, Practice


class TradeView:
    def __init__(self, practice: Practice, picked: Sequence[Card]) -> None:
        self._practice = practice
        self._due = practice.next_handover if practice.phase == Phase.PASSING else None
        self.partner = practice.table.players[PARTNER]
        self.passed = practice.passed_by(LEARNER)
        self.received = practice.passed_by(PARTNER)
        self.is_nil_mine = bool(practice.hand.nils((LEARNER,)))
        self.to_pick = self._due.size if self._due and self._due.giver == LEARNER else 0
        """How many cards the learner has to pass now."""
        held = [card for card in dict.fromkeys(picked) if card in practice.hands[LEARNER]]
        self.picked = held[-self.to_pick :] if self.to_pick else []
        """In the order tapped. One too many puts the earliest back."""

    @property
    def new_cards(self) -> tuple[Card, ...]:
        """Those received, which are marked until the learner plays a card."""
        has_played = any(seat == LEARNER for seat, _ in self._practice.played)
        return () if has_played else self.received

    @property
    def is_ready(self) -> bool:
        return len(self.picked) == self.to_pick

    @property
    def button_label(self) -> str:
        if self.is_ready:
            return f"Pass {count(self.to_pick, 'card')} to {self.partner}"
        missing = self.to_pick - len(self.picked)
        return f"Pick {count(missing, 'more card' if self.picked else 'card')} below"

    @property
    def of_the_opponents(self) -> str:
        table = self._practice.table
        seats = table.teams[THEM]
        sizes = [len(self._practice.passed_by(seat)) for seat in seats]
        if not all(sizes):
            return ""
        return f"{listing([table.players[seat] for seat in seats])} traded {count(sizes[0], 'card')}."

    @property
    def prompt(self) -> str:
        if self._due is None:
            return ""
        players = self._practice.table.players
        bids = self._practice.bids
        cards = count(self._due.size, "card")
        if not self.to_pick:
            taker = "you" if self._due.taker == LEARNER else players[self._due.taker]
            return f"{players[self._due.giver]} is passing {cards} to {taker}…"
        if self.is_nil_mine:
            return f"You bid {bids[LEARNER]}. Pick {cards} to pass to {self.partner}. You get {self._due.size} back."
        return f"{self.partner} bid {bids[PARTNER]}. Pick {cards} to pass back."

    @property
    def spoken(self) -> str:
        """For a screen reader, which does not see the cards arrive."""
        if self.picked:
            return f"You picked {_named(self.picked)}."
        got = f"{self.partner} passed you {_named(self.received)}." if self.received else ""
        return f"{got} {self.of_the_opponents}".strip()


def _named(cards: Sequence[Card]) -> str:
    return listing([f"the {card_name(card)}" for card in cards])

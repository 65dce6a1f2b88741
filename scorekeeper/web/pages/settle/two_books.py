"""The quick check for a renege: an earlier book, and then a later one or a shown card."""

from dataclasses import replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play, Shown, Trick

from .dispute import Dispute
from .offers import judge
from .picker import Picker


class TwoBooks:
    """What the page holds once this request's tap has been carried out."""

    def __init__(self, dispute: Dispute) -> None:
        self._dispute, self._table = dispute, dispute.table
        self.picker = picker = Picker("a", "a_by", "b", "b_by", "shown", "first")
        if picker.action == "swap":
            fields = picker.fields
            fields.update(a=fields["b"], b=fields["a"], a_by=fields["b_by"], b_by=fields["a_by"])
        picker.apply(self._pile, ["b", "a"], self._entered)
        self.play = self._entered()
        # Who played which card follows from who led, so there is no verdict on a guess.
        known = None not in (self._leader("a"), self._leader("b"))
        self.judgement = judge(dispute, self.play) if known and self.second else None

    @property
    def first(self) -> tuple[Card, ...]:
        return self.picker.cards("a")

    @property
    def second(self) -> tuple[Card, ...]:
        return self.picker.cards("b")

    @property
    def is_shown(self) -> bool:
        return bool(self.picker.fields["shown"])

    @property
    def on_first(self) -> bool:
        return len(self.first) < self._table.size

    @property
    def is_decided(self) -> bool:
        """The later book may stop short, but only when the user says so."""
        is_whole = len(self.second) == self._table.size or self.is_shown or self.picker.action == "judge"
        return self.judgement is not None and is_whole

    @property
    def seats_at_fault(self) -> list[int | None]:
        """In the earlier book."""
        findings = self.judgement.review.findings if self.judgement and self.is_decided else ()
        return [found.seat for found in findings if found.index == 0]

    @property
    def prompt(self) -> str:
        leader, place = self._leader(self._pile), len(self.picker.cards(self._pile))
        if self.is_shown and not self.on_first:
            return "Tap the card shown"
        if place == self._table.size:
            return "Both books are in"
        if leader is None:
            return "Tap the cards in the order played"
        return f"Tap the card {self._table.players[self._table.left_of(leader, place)]} played"

    @property
    def _pile(self) -> str:
        return "a" if self.on_first else "b"

    def _leader(self, pile: str) -> int | None:
        return self.picker.choice(f"{pile}_by", self._table.size)

    def _entered(self) -> Play:
        first, second = (Trick(self._leader(pile) or 0, self.picker.cards(pile)) for pile in "ab")
        first = replace(first, number=1) if self.picker.fields["first"] else first
        play = Play(tuple(book for book in (first, second) if book.cards))
        if self.is_shown and second.cards:
            play = Play(play.tricks[:-1], (Shown(second.leader, second.cards),))
        check_play(self._table, self._dispute.dealer, play)
        return play

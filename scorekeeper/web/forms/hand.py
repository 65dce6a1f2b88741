"""Correcting one hand, or entering one that was forgotten."""

import re
from dataclasses import replace
from typing import Any

from wtforms import BooleanField, HiddenField, SelectChoice, SelectField

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.bids import Bid, Bids, bids_on_offer, nil_seats, parse_bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Took
from scorekeeper.engine.typed import tidy
from scorekeeper.engine.words import capitalised

from .fields import Form, Lines, Seat, WholeNumber, tidy_lines
from .scores import TeamFigures


class BidField(SelectField):
    data: str

    def __init__(self, **options: Any) -> None:
        # The engine says why a bid is refused.
        super().__init__(validate_choice=False, **options)

    def process_data(self, value: Bid | None) -> None:
        self.data = value.code if value else ""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = tidy(valuelist[0]) if valuelist else ""

    def offer(self, table: Table) -> None:
        bids = bids_on_offer(table)
        # A team's figure can be above the hand's tricks, and must survive a correction of something else.
        if re.fullmatch(r"[0-9]{1,6}", self.data) and int(self.data) > table.tricks:
            bids.append(Bid("number", int(self.data)))
        bids.sort(key=lambda bid: bid.kind == "blind")
        self.choices = [SelectChoice("", "No bid"), *(SelectChoice(bid.code, _label(bid)) for bid in bids)]


def _label(bid: Bid) -> str:
    return "In partner's" if bid.kind == "with_partner" else capitalised(str(bid))


def _with_the_rest(table: Table, bids: Bids, took: Took) -> Took:
    """As on the keypad, the one team that was not counted took what is left, unless a Nil needs its own figure."""
    uncounted = [seats for seats in table.teams if all(took[seat] is None for seat in seats)]
    rest = table.tricks - sum(filter(None, took))
    if len(uncounted) != 1 or rest < 0 or nil_seats(bids, uncounted[0]):
        return took
    return tuple(rest if seat == uncounted[0][0] else tricks for seat, tricks in enumerate(took))


class HandFigures(Form):
    """Each player's bid and tricks."""

    bid0 = bid1 = bid2 = bid3 = bid4 = bid5 = BidField()
    took0 = took1 = took2 = took3 = took4 = took5 = WholeNumber()

    def __init__(self, table: Table, **options: Any) -> None:
        super().__init__(**options)
        self.table = table
        self.bids: list[BidField] = [self[f"bid{seat}"] for seat in range(table.size)]
        self.took: list[WholeNumber] = [self[f"took{seat}"] for seat in range(table.size)]
        for field in self.bids:
            field.offer(table)

    def figures(self) -> tuple[Bids, Took]:
        bids = tuple(parse_bid(field.data, self.table.rules) if field.data else None for field in self.bids)
        return bids, _with_the_rest(self.table, bids, tuple(field.number for field in self.took))


class HandForm(HandFigures):
    dealer = Seat()
    thrown_in = BooleanField()
    notes = Lines()

    def __init__(self, game: Game, number: int, **options: Any) -> None:
        hand = game.hand(number)
        super().__init__(
            game.table_at(number),
            **{f"bid{seat}": bid for seat, bid in enumerate(hand.bids)},
            **{f"took{seat}": str(tricks) for seat, tricks in enumerate(hand.took) if tricks is not None},
            dealer=game.dealer_of(number),
            thrown_in=hand.thrown_in,
            notes="\n".join(hand.notes),
            **options,
        )
        self.dealer.offer(self.table)

    def corrected(self, game: Game, number: int) -> Hand:
        old = game.hand(number)
        bids, took = self.figures()
        self.check()
        dealt_in_turn = old.dealer is None and self.dealer.data == game.dealer_of(number)
        if any(bids) or set(took) != {None} or self.thrown_in.data:
            old = replace(old, points=(), bags=())
        return replace(
            old,
            bids=bids if any(bids) else (),
            took=() if self.thrown_in.data or set(took) == {None} else took,
            thrown_in=self.thrown_in.data,
            dealer=None if dealt_in_turn else self.dealer.data,
            notes=old.notes if self.notes.lines == tidy_lines(old.notes) else self.notes.lines,
        )


class ForgottenHandForm(HandForm, TeamFigures):
    keep_dealers = BooleanField()
    drawn_for = HiddenField()

    def __init__(self, game: Game, number: int) -> None:
        self._so_far = replace(game, hands=game.hands[: number - 1])
        super().__init__(self._so_far, number)
        # The figures go along to another place in the game, but the deal there was somebody else's.
        if self.drawn_for.data and self.drawn_for.data != str(number):
            self.dealer.data = self._so_far.dealer_of(number)
        self.drawn_for.data = str(number)

    def hand(self) -> Hand:
        hand = self.corrected(self._so_far, self._so_far.open_number)
        if self.has_figures and (hand.bids or hand.is_finished):
            raise GameError(f"Give either the bids and {self.table.word.plural} or just the points; not both.")
        return self.with_points(hand) if self.has_figures else hand

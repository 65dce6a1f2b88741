"""Correcting one hand, or entering one that was forgotten."""

import re
from dataclasses import dataclass, replace
from typing import Any

from wtforms import BooleanField, HiddenField, SelectChoice, SelectField

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.rules.bids import Bid, Bids, bids_on_offer, nil_seats, parse_bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Took
from scorekeeper.engine.typed import tidy
from scorekeeper.engine.words import capitalised

from .fields import Form, Lines, SeatField, Text, WholeNumber, tidy_lines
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
    return "With partner" if bid.kind == "with_partner" else capitalised(str(bid))


def _with_the_rest(table: Table, bids: Bids, took: Took) -> Took:
    """Returns the tricks with any empty figures filled in that follow from the others, as on the keypad."""
    filled = list(took)
    rest = table.tricks - sum(filter(None, took))
    # For each team that was not counted, the seat that takes its figure.
    uncounted = []
    for team in table.teams:
        nils = nil_seats(bids, team)
        others = [seat for seat in team if seat not in nils]
        took_none = rest == 0 and not any(took[seat] for seat in team)
        if took_none:
            for seat in nils:
                filled[seat] = 0
        if others and all(took[seat] is None for seat in others):
            if took_none:
                filled[others[0]] = 0
            else:
                uncounted.append(others[0])
    if rest > 0 and len(uncounted) == 1:
        team = table.teams[table.team_of(uncounted[0])]
        if all(took[seat] is not None for seat in nil_seats(bids, team)):
            filled[uncounted[0]] = rest
    return tuple(filled)


@dataclass(frozen=True)
class Balance:
    """A change to one figure that was left alone, after which a corrected hand adds up."""

    seat: int
    tricks: int
    label: str

    @property
    def code(self) -> str:
        return f"{self.seat}:{self.tricks}"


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
    dealer = SeatField()
    thrown_in = BooleanField()
    notes = Lines()
    also = Text()
    """The code of the `Balance` that was chosen."""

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
        self._old = hand

    def balances(self) -> list[Balance]:
        """The ways to make the typed figures add up by changing one that was left alone. Empty if they do add up."""
        try:
            _, took = self.figures()
        except ScorekeeperError:
            return []
        missing = self.table.tricks - sum(filter(None, took))
        balances = []
        for seat, tricks in self._left_alone(took).items():
            if missing and tricks + missing >= 0:
                team = self.table.teams[self.table.team_of(seat)]
                sharing = tuple(each for each in team if each == seat or took[each] is None)
                label = f"{self.table.label_of(sharing)} took {tricks + missing}, not {tricks}"
                balances.append(Balance(seat, tricks + missing, label))
        return balances

    def _left_alone(self, took: Took) -> dict[int, int]:
        """The figures that are as the form showed them, by seat."""
        return {seat: old for seat, old in enumerate(self._old.took) if old is not None and old == took[seat]}

    def _balanced(self, bids: Bids, took: Took) -> Took:
        """Returns the tricks made to add up, if only one team can have the rest or the user chose who has them."""
        left_alone = self._left_alone(took)
        changed = [seat for seat, tricks in enumerate(took) if tricks is not None and seat not in left_alone]
        if sum(took[seat] or 0 for seat in changed) == self.table.tricks:
            return tuple(0 if seat in left_alone else tricks for seat, tricks in enumerate(took))
        # A Nil's own count never changes unasked, and neither does the figure of a corrected player's partner.
        movable = [seat for seat in left_alone if not nil_seats(bids, [seat])]
        changed_teams = {self.table.team_of(seat) for seat in changed}
        for balance in self.balances():
            follows = movable == [balance.seat] and self.table.team_of(balance.seat) not in changed_teams
            if follows or balance.code == self.also.data:
                return (*took[: balance.seat], balance.tricks, *took[balance.seat + 1 :])
        return took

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
            took=() if self.thrown_in.data or set(took) == {None} else self._balanced(bids, took),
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
            raise GameError(f"Enter either the bids and {self.table.word.plural} or just the points, not both.")
        return self.with_points(hand) if self.has_figures else hand

"""The table and hand that a dispute is about: a game's own, or one chosen on the spot."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property

from flask import request

from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.scoring.game import Game, Hand, Took
from scorekeeper.formats.record.cards import read_card_lines, write_play
from scorekeeper.formats.record.reader import read_record
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.forms.tables import chosen_rules, shaped_table
from scorekeeper.web.services import stored_or_none

_TOO_QUICK_FOR_PLAY = timedelta(seconds=60)
_TIME_TO_DEAL_AND_BID = timedelta(seconds=120)


@dataclass(frozen=True)
class Dispute:
    """The hand that a Settle it page is about. Away from a game, `stored` is None."""

    game: Game
    number: int
    stored: StoredGame | None
    carried: dict[str, str]
    """The query fields that keep the next page on this table and hand."""

    @cached_property
    def table(self) -> Table:
        return self.game.table_at(self.number)

    @property
    def dealer(self) -> int:
        return self.game.dealer_of(self.number)

    @property
    def hand(self) -> Hand:
        return self.game.hand(self.number)

    @property
    def bags(self) -> tuple[int, ...]:
        """What each team carried into this hand; empty away from a game."""
        if self.stored is None:
            return ()
        sheet = self.stored.sheet
        return sheet.rows[self.number - 1].before.bags if self.number <= len(sheet.rows) else sheet.standing.bags

    @property
    def last_scored(self) -> int:
        scored = [number for number, hand in enumerate(self.game.hands, 1) if hand.is_scored]
        return max((number for number in scored if number <= self.number), default=min(scored, default=1))

    @property
    def kept(self) -> Play:
        """The cards that are stored with the hand."""
        return self.hand.play

    def dealt_by(self, seat: int) -> "Dispute":
        """The same hand with another dealer. A stored game changes only if a ruling or the cards are then saved."""
        return replace(self, game=with_dealer(self.game, self.number, seat))

    @property
    def dealer_on_record(self) -> int | None:
        """The stored game's dealer of this hand, if the table has named another here."""
        dealer = self.stored.game.dealer_of(self.number) if self.stored else None
        return None if dealer == self.dealer else dealer

    def hand_with(self, took: Took) -> Hand:
        return replace(self.hand, took=took)

    @property
    def hands(self) -> dict[int, str]:
        """A label for each hand that it could be about, latest first."""
        numbers = reversed(hand_numbers(self.stored)) if self.stored else ()
        return {number: hand_label(number, self.game.hand(number)) for number in numbers}

    def text_of(self, play: Play) -> str:
        """Returns the cards as text for a link. Seats stand for names, so the link survives a change of name."""
        return "\n".join(write_play(play, self.by_seat))

    def play_of(self, text: str) -> Play:
        return read_card_lines(text, self.by_seat, self.dealer)

    @property
    def by_seat(self) -> Table:
        return Table(unnamed_seats(self.table.size), self.table.rules)


def with_dealer(game: Game, number: int, seat: int) -> Game:
    if seat == game.dealer_of(number):
        return game
    return game.with_hand(number, replace(game.hand(number), dealer=seat))


def current_dispute() -> Dispute:
    """Returns the dispute that the request's address names."""
    if stored := stored_or_none():
        number = number_field("hand", hand_numbers(stored)) if field("hand") else likeliest_hand(stored)
        dispute = Dispute(stored.game, number, stored, {"hand": str(number)})
    else:
        dispute = _chosen_table()
    return dispute.dealt_by(number_field("dealer", range(dispute.table.size))) if field("dealer") else dispute


def _chosen_table() -> Dispute:
    if pasted := request.values.get("table"):
        return Dispute(read_record(pasted, for_scoring=False).game, 1, None, {"table": pasted})
    table = shaped_table(field("shape"), chosen_rules(field("rules") or "standard"))
    carried = {name: field(name) for name in ("rules", "shape") if field(name)}
    return Dispute(Game(table, dealer=table.size - 1), 1, None, carried)


def hand_numbers(stored: StoredGame) -> range:
    last = len(stored.game.hands) if stored.sheet.outcome else stored.game.open_number
    return range(1, max(last, 1) + 1)


def hand_label(number: int, hand: Hand) -> str:
    state = "thrown in" if hand.thrown_in else "scored" if hand.is_scored else "in play"
    return f"hand {number}, {state}"


def likeliest_hand(stored: StoredGame) -> int:
    """The hand in play, unless nothing shows that it has begun and the one before was scored."""
    game = stored.game
    number = stored.game.open_number
    if stored.sheet.outcome:
        return max((row.number for row in stored.sheet.rows if row.counted), default=1)
    if number == 1 or game.hand(number).is_begun or game.hand(number - 1).thrown_in:
        return number
    return number if _is_played_before_it_is_keyed(stored, number - 1) else number - 1


def _is_played_before_it_is_keyed(stored: StoredGame, last: int) -> bool:
    """The last hand's bids and tricks were keyed together, and the table has since had time to play on."""

    def when(happened: Callable[[Hand], bool]) -> datetime:
        step = next(step for step in stored.log.steps[-1].line() if happened(step.game.hand(last)))
        return datetime.fromisoformat(stored.stamps[step.version - 1].at)

    bid = when(lambda hand: hand.is_bid or hand.is_scored)
    scored = when(lambda hand: hand.is_scored)
    return scored - bid < _TOO_QUICK_FOR_PLAY and datetime.now(UTC) - scored > _TIME_TO_DEAL_AND_BID

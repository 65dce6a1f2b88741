"""The table and hand that a dispute is about: a game's own, or one chosen on the spot."""

from dataclasses import dataclass
from functools import cached_property

from flask import request

from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.table import Table, unnamed_seats
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.formats.record.cards import read_card_lines, write_play
from scorekeeper.formats.record.reader import read_record
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.forms.query import field, number_field
from scorekeeper.web.forms.tables import chosen_rules, shaped_table
from scorekeeper.web.services import stored_or_none


@dataclass(frozen=True)
class Dispute:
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
        return self.number if self.hand.is_finished else max(self.number - 1, 1)

    @property
    def numbers(self) -> range:
        return hand_numbers(self.stored) if self.stored else range(0)

    def text_of(self, play: Play) -> str:
        """Cards for a link. They go by seat, so the link survives a change of name."""
        return "\n".join(write_play(play, self._by_seat))

    def play_of(self, text: str) -> Play:
        return read_card_lines(text, self._by_seat, self.dealer)

    @property
    def _by_seat(self) -> Table:
        return Table(unnamed_seats(self.table.size), self.table.rules)


def hand_numbers(stored: StoredGame) -> range:
    last = len(stored.game.hands) if stored.sheet.outcome else stored.game.open_number
    return range(1, max(last, 1) + 1)


def _latest_hand(stored: StoredGame) -> int:
    """The hand in play once anybody has bid in it; until then, or when the game is over, the last one scored."""
    sheet = stored.sheet
    return max(
        (row.number for row in sheet.rows if row.counted or (row.hand.is_begun and not sheet.outcome)), default=1
    )


def current_dispute() -> Dispute:
    if stored := stored_or_none():
        number = number_field("hand", hand_numbers(stored), default=_latest_hand(stored))
        return Dispute(stored.game, number, stored, {"hand": str(number)})
    if pasted := request.values.get("table"):
        return Dispute(read_record(pasted, for_scoring=False).game, 1, None, {"table": pasted})
    table = shaped_table(field("shape"), chosen_rules(field("rules") or "standard"))
    carried = {name: field(name) for name in ("rules", "shape") if field(name)}
    return Dispute(Game(table, dealer=table.size - 1), 1, None, carried)

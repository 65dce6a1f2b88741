"""A tap as a phone keeps it and sends it. static/js/outbox.js writes this form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from scorekeeper.engine.log.game_log import GameLog
from scorekeeper.engine.log.keypad import Ask, AskKind
from scorekeeper.engine.scoring.game import Game

from .figures import Figure, Figures

UNDO = "undo"
MOST_TAPS = 1000
_LONGEST_ID = 64


@dataclass(frozen=True)
class HandRef:
    """A hand that the phone knows by its id, or a new one that is so many hands `ahead` of that.

    An empty id stands for the start of the game, so the first hand begins as `HandRef("", 1)`.
    """

    id: str
    ahead: int = 0

    @classmethod
    def of(cls, game: Game, number: int) -> "HandRef":
        for known in range(min(number, len(game.hands)), 0, -1):
            if game.hand(known).is_begun:
                return cls(game.hand(known).id, number - known)
        return cls("", number)

    def number_in(self, log: GameLog) -> int | None:
        """Returns the hand's number now. For one that was removed, that is where it would be.

        Returns None if this log never had the known hand, as after a backup is restored.
        """
        if not self.id:
            return self.ahead
        numbers_now = {hand.id: number for number, hand in enumerate(log.game.hands, 1)}
        if self.id in numbers_now:
            return numbers_now[self.id] + self.ahead
        for step in reversed(log.steps):
            ids = [hand.id for hand in step.game.hands]
            if self.id in ids:
                above = [numbers_now.get(earlier, 0) for earlier in ids[: ids.index(self.id)]]
                return max(above, default=0) + max(self.ahead, 1)
        return None


@dataclass(frozen=True)
class Tap:
    id: str
    """Makes it harmless to send the tap twice."""
    hand: HandRef
    ask: Ask
    """The keypad's question, with the number that the hand had on the phone."""
    key: str
    """The one pressed, such as "4", "nil" or "undo"."""
    before: Figures
    """The hand on the phone before the tap."""
    after: Figures


@dataclass(frozen=True)
class Outbox:
    """The taps that one phone has for one game, and what it knew of the table when it made them."""

    taps: tuple[Tap, ...]
    players: tuple[str, ...]
    last_hand: int | None = None


def read_outbox(data: Any) -> Outbox:
    players = tuple(str(name) for name in data["players"])
    taps = tuple(_read_tap(tap, len(players)) for tap in data["taps"])
    return Outbox(taps, players, data.get("lastHand"))


def _read_tap(data: Any, seats: int) -> Tap:
    return Tap(
        id=read_id(data),
        hand=HandRef(str(data["known"]), int(data["ahead"])),
        ask=read_ask(data),
        key=str(data["key"]),
        before=_read_figures(data["before"], seats),
        after=_read_figures(data["after"], seats),
    )


def read_id(data: Any) -> str:
    tap_id = f"tap:{data['id']}"
    if len(tap_id) > _LONGEST_ID or not tap_id.isascii():
        raise ValueError(tap_id)
    return tap_id


def read_ask(data: Any) -> Ask:
    seats = tuple(int(seat) for seat in data["seats"])
    return Ask(int(data["hand"]), AskKind(data["kind"]), seats, data.get("again") is True)


def _read_figures(data: Any, seats: int) -> Figures:
    figures = {Figure.from_text(name): str(value) for name, value in data.items()}
    if not all(set(figure.seats) <= set(range(seats)) for figure in figures):
        raise ValueError(data)
    return figures


def figures_as_json(figures: Figures) -> dict[str, str]:
    return {str(figure): value for figure, value in figures.items()}


def without_undone(taps: Iterable[Tap]) -> list[Tap]:
    """Drops each tap that was undone, along with its undo. An undo stays only if it takes back something older."""
    kept: list[Tap] = []
    for tap in taps:
        if tap.key == UNDO and kept and kept[-1].key != UNDO:
            kept.pop()
        else:
            kept.append(tap)
    return kept

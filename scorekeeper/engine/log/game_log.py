"""A game is an append-only list of entries. Undo, history and live updates all come from replaying it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.scoring.game import Game, Hand

from .rename import renamed


@dataclass(frozen=True)
class SetUp:
    """Everything but the hands: players, rules, first dealer, title, date, starting score and any stop."""

    game: Game


@dataclass(frozen=True)
class SetHand:
    number: int
    hand: Hand
    aim: str = ""
    """For a figure given out of turn, what the keypad was turned to: "bid:SEAT" or "tricks:SEAT"."""


@dataclass(frozen=True)
class SetGame:
    """The whole game, for a change that runs through its hands."""

    game: Game


@dataclass(frozen=True)
class Rename:
    """A player's new name in every game. It runs through every step, so that Undo passes over it."""

    key: str
    name: str


@dataclass(frozen=True)
class LastHand:
    """A tournament's call of time, or with None its taking back. It too runs through every step, past any Undo."""

    number: int | None


@dataclass(frozen=True)
class Remark:
    """Only for the history to tell. It changes nothing, so Undo passes over it."""


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


Change = SetUp | SetHand | SetGame | Rename | LastHand | Remark | Undo | Redo


@dataclass(frozen=True)
class Entry:
    change: Change
    text: str


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """The game after one change, linked to the step that Undo returns to."""

    game: Game
    text: str
    before: "Step | None"
    version: int
    """Of the entry that made it."""
    last_hand: int | None = None
    aim: str = ""
    """As in `SetHand`. Undo turns the keypad there again."""

    def line(self) -> list["Step"]:
        """The steps that stand, from the first to this one."""
        steps = [self]
        while before := steps[-1].before:
            steps.append(before)
        return steps[::-1]


@dataclass(frozen=True, eq=False)
class GameLog:
    steps: tuple[Step, ...]
    """The step in force after each entry."""
    undone: tuple[Step, ...] = ()

    @classmethod
    def replay(cls, entries: Iterable[Entry]) -> "GameLog":
        log = cls(())
        for entry in entries:
            log = log.add(entry)
        return log

    @property
    def version(self) -> int:
        return len(self.steps)

    @property
    def game(self) -> Game:
        return self.steps[-1].game

    @property
    def last_hand(self) -> int | None:
        return self.steps[-1].last_hand if self.steps else None

    @property
    def can_undo(self) -> bool:
        return self.steps[-1].before is not None

    def at(self, version: int) -> "GameLog":
        return GameLog(self.steps[:version])

    def undo(self) -> Entry:
        if not self.can_undo:
            raise GameError("There is nothing to undo.")
        return Entry(Undo(), f"Undone: {self.steps[-1].text}")

    def redo(self) -> Entry:
        if not self.undone:
            raise GameError("There is nothing to redo.")
        return Entry(Redo(), f"Redone: {self.undone[-1].text}")

    def add(self, entry: Entry) -> "GameLog":
        now = self.steps[-1] if self.steps else None
        match entry.change:
            case Undo() if now and now.before:
                return GameLog((*self.steps, now.before), (*self.undone, now))
            case Redo() if self.undone:
                return GameLog((*self.steps, self.undone[-1]), self.undone[:-1])
            case Remark() if now:
                return GameLog((*self.steps, now), self.undone)
            case Rename(key, name) if now:
                return self._through_every_step(partial(_renamed, {key: name}))
            case LastHand(number) if now:
                return self._through_every_step(partial(_called_anew, number))
        aim = entry.change.aim if isinstance(entry.change, SetHand) else ""
        game = _ending_at(self.last_hand, self._with_hand_ids(self._after(entry.change)))
        return GameLog((*self.steps, Step(game, entry.text, now, self.version + 1, self.last_hand, aim)))

    def _after(self, change: Change) -> Game:
        now = self.game if self.steps else None
        match change:
            case SetUp(game):
                return _set_up(now, game) if now else game
            case SetHand(number, hand) if now:
                return now.with_hand(number, hand)
            case SetGame(whole) if now:
                return whole
        raise GameError("That entry does not fit the game's history.")

    def _with_hand_ids(self, game: Game) -> Game:
        """Gives an id to each hand that is new to the log. One that takes another's place also takes its id."""
        old_ids = [hand.id for hand in self.game.hands] if self.steps else []
        if [hand.id for hand in game.hands] == old_ids and "" not in old_ids:
            return game
        kept = {hand.id for hand in game.hands} & set(old_ids) - {""}
        hands: list[Hand] = []
        for hand, old_id in zip(game.hands, [*old_ids, *[""] * len(game.hands)], strict=False):
            if hand.id not in kept:
                is_free = old_id and old_id not in kept
                hand = replace(hand, id=old_id if is_free else f"{self.version + 1}.{len(hands) + 1}")
            hands.append(hand)
        return replace(game, hands=tuple(hands))

    def _through_every_step(self, change: Callable[[Step], Step]) -> "GameLog":
        steps: list[Step] = []
        for step in (*self.steps[-1].line(), *reversed(self.undone)):
            steps.append(replace(change(step), before=steps[-1] if steps else None))
        standing = len(steps) - len(self.undone)
        return GameLog((*self.steps, steps[standing - 1]), tuple(reversed(steps[standing:])))


def _renamed(names: Mapping[str, str], step: Step) -> Step:
    # At an earlier step, somebody else at the table may have had the new name.
    with suppress(GameError):
        return replace(step, game=renamed(step.game, names))
    return step


def _called_anew(number: int | None, step: Step) -> Step:
    hands = [replace(hand, time_called=False) if hand.time_called else hand for hand in step.game.hands]
    if hands and hands[-1].is_blank:
        hands.pop()
    return replace(step, game=_ending_at(number, replace(step.game, hands=tuple(hands))), last_hand=number)


def _ending_at(number: int | None, game: Game) -> Game:
    """Marks that hand once the game has reached it. A mark that a correction has moved stays where it is."""
    if number is None or game.open_number < number or any(hand.time_called for hand in game.hands):
        return game
    return game.with_hand(number, replace(game.hand(number), time_called=True))


def _set_up(old: Game, new: Game) -> Game:
    hands = old.hands
    if hands and (old.table.rules, old.tricks_by_player) != (new.table.rules, new.tricks_by_player):
        # Counts tapped so far answered the old questions.
        hands = (*hands[:-1], replace(hands[-1], counts=()))
    return replace(new, hands=hands)


def entries_for(game: Game, opening: str) -> list[Entry]:
    """A log that arrives at this game a hand at a time, so that it too can be undone a hand at a time."""
    entries = [Entry(SetUp(replace(game, hands=(), stop=None)), opening)]
    entries += (Entry(SetHand(number, hand), f"Hand {number} imported") for number, hand in enumerate(game.hands, 1))
    if game.stop:
        entries.append(Entry(SetUp(replace(game, hands=())), "The table stopped the game"))
    return entries

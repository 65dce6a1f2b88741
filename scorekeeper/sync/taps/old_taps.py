"""Converts the taps that a phone kept under release 1.0.0. They name only a version of the game, and their keys."""

from dataclasses import replace
from typing import Any

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log import keypad
from scorekeeper.engine.log.game_log import GameLog
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game

from .figures import figures_of
from .tap import UNDO, HandRef, Outbox, Tap, read_ask, read_id


def read_old_outbox(data: Any, log: GameLog) -> Outbox:
    """Plays the keys again on the game as the phone last saw it, to learn each tap's hand and figures."""
    version = int(data["version"])
    if not 0 < version <= log.version:
        raise GameError("The game has gone back to before them, as it does when a backup is restored.")
    played = log.at(version)
    seen = played.game
    taps = []
    for old in data["taps"]:
        ask = read_ask(old)
        key = str(old["key"])
        before = played.game
        if key == UNDO:
            played = played.add(played.undo())
            ask = keypad.next_ask(played.game)
            if version < log.version and _above(before, ask.hand) != _above(played.game, ask.hand):
                raise GameError("They undo a change to the whole game, and another phone has entered more since.")
        else:
            # That release's keypad also asked for counts that could only be 0.
            played = played.add(keypad.tap(before, ask, key, skip_zeros=old.get("skipsZeros") is True))
        tap = Tap(
            id=read_id(old),
            hand=HandRef.of(seen, ask.hand),
            ask=ask,
            key=key,
            before=figures_of(before, before.hand(ask.hand)),
            after=figures_of(played.game, played.game.hand(ask.hand)),
        )
        taps.append(tap)
    return Outbox(tuple(taps), seen.latest_table.players, score_game(seen).last_hand)


def _above(game: Game, number: int) -> Game:
    return replace(game, hands=game.hands[: number - 1])

"""What is kept about a game is the same however it was entered."""

from dataclasses import replace
from datetime import date

from scorekeeper.engine.log import keypad
from scorekeeper.engine.log.game_log import Entry, Rename, SetUp
from scorekeeper.engine.scoring.game import Game
from scorekeeper.store.summaries import rebuild_summaries
from tests.support.records import game_of


def tapping(key):
    return lambda stored: keypad.tap(stored.game, keypad.next_ask(stored.game), key)


def setting_up(**changes):
    return lambda stored: Entry(SetUp(replace(stored.game, hands=(), **changes)), "Changed")


def undoing(stored):
    return stored.log.undo()


def test_the_results_after_every_entry_are_those_of_a_rebuild(store):
    game_id = store.games.create(Game(game_of(target=100).table, 3), "origin", "host")
    changes = [
        *map(tapping, "333373"),
        undoing,
        undoing,
        tapping("6"),
        setting_up(date=date(2020, 1, 2)),
        lambda _: Entry(Rename("ann", "Anna"), "Renamed"),
        *map(tapping, "33337"),
        setting_up(table=game_of(target=500).table),
        tapping("2"),
    ]
    for version, change in enumerate(changes, 1):
        store.games.append(game_id, version, f"key {version}", "host", change)
        kept = store.connections.rows("SELECT * FROM results ORDER BY kind, who")
        with store.connections.writing() as db:
            rebuild_summaries(db)
        assert kept == store.connections.rows("SELECT * FROM results ORDER BY kind, who")

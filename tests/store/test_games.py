import sqlite3
import threading
from contextlib import closing

import pytest

from scorekeeper.engine.log import changes
from scorekeeper.store import Store
from scorekeeper.store.games import Stale
from tests.support.records import game_of
from tests.support.tables import random_log


def throw_in(stored):
    return changes.throw_in(stored.game)


def test_a_resent_entry_is_stored_once_and_a_stale_one_not_at_all(store):
    game = store.games.create(game_of(), "new", "host")
    assert [store.games.append(game, 1, "key", "host", throw_in) for _ in range(2)] == [2, 2]
    with pytest.raises(Stale, match="Hand 1 was thrown in"):
        store.games.append(game, 1, "other", "host", throw_in)
    assert len(store.games.load(game).game.hands) == 1


def test_of_many_writers_at_once_exactly_one_wins(store):
    game, outcomes, gate = store.games.create(game_of(), "new", "host"), [], threading.Barrier(12)

    def write(key):
        gate.wait()
        try:
            outcomes.append(store.games.append(game, 1, key, "host", throw_in))
        except Stale:
            outcomes.append("stale")

    threads = [threading.Thread(target=write, args=[f"key{n}"]) for n in range(12)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (outcomes.count(2), outcomes.count("stale")) == (1, 11)


def test_entries_cannot_be_rewritten(store):
    store.games.create(game_of(), "new", "host")
    with closing(sqlite3.connect(store.folder.database)) as db:
        for sql in ("DELETE FROM entries", "UPDATE entries SET text = ''"):
            with pytest.raises(sqlite3.IntegrityError):
                db.execute(sql)


def test_random_games_come_back_whole_after_a_restart(store):
    games = {store.games.import_game(game)[0]: game for game in (random_log(seed).game for seed in range(25))}
    with closing(Store(store.folder.path)) as reopened:
        assert {game: reopened.games.load(game).game for game in games} == games


def test_a_new_game_never_inherits_an_id(store):
    game = store.games.load(store.games.create(game_of(), "new", "host")).game
    again = store.games.load(store.games.create(game, "again", "host")).game
    assert len({game.id, again.id, ""}) == 3


def test_a_rematch_that_comes_out_of_the_bin_is_not_a_second_next_game(store):
    game = store.games.create(game_of(), "first", "host")
    deleted = store.games.create(game_of(), "deleted", "host", game)
    store.games.set_binned(deleted, True)
    later = store.games.create(game_of(), "later", "host", game)
    store.games.set_binned(deleted, False)
    assert (store.games.status(game).rematch, store.games.status(deleted).previous) == (later, None)


def test_at_rest_a_long_night_of_games_leaves_memory_and_the_one_in_play_stays(store):
    won = ["7 6/7 6"] * 8
    finished = [store.games.load(store.games.create(game_of(*won), f"game {n}", "host")) for n in range(3)]
    playing = store.games.load(store.games.create(game_of(), "in play", "host"))
    assert all(stored.sheet.outcome for stored in finished)
    store.rest()
    assert store.games.load(playing.id) is playing
    assert not any(store.games.load(stored.id) is stored for stored in finished)

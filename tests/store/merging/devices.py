"""Stores that play games and pass them to one another."""

import secrets
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

from scorekeeper.engine.entry import changes
from scorekeeper.engine.entry.next_game import rematch
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.store import Store
from tests.support.records import PLAYERS, game_of


class Device(Store):
    def start(self, title="", **rules):
        game = game_of(header=f"Title: {title}\n{PLAYERS}" if title else PLAYERS, target="off", floor="off", **rules)
        return self.games.create(game, secrets.token_hex(6), "host")

    def enter(self, game_id, make):
        self.games.append(game_id, self.games.status(game_id).version, secrets.token_hex(6), "host", make)

    def play(self, game_id, *hands):
        for text in hands:
            hand = game_of(text).hands[0]
            self.enter(
                game_id, lambda stored, hand=hand: changes.set_hand(stored.game, stored.game.open_number, hand, "")
            )
        return game_id

    def undo(self, game_id):
        self.enter(game_id, lambda stored: stored.log.undo())

    def set_up(self, game_id, **changed):
        self.enter(game_id, lambda stored: changes.set_up(stored.game, replace(stored.game, **changed)))

    def rematch(self, game_id):
        return self.next_games.start(game_id, "host", partial(rematch, self.games.load(game_id).sheet))

    def take_record(self, other, game_id, write=lambda sheet: write_record(sheet.game).encode()):
        return self.games.import_game(read_game(write(other.games.load(game_id).sheet)).game)[0]

    def file(self):
        self.connections.copy_to(file := self.folder.path / "carried.db")
        return file

    def take(self, other):
        return self.shelf.merge_file(other.file())

    def stored(self, binned=False):
        rows = self.connections.rows("SELECT id FROM games WHERE binned = ? ORDER BY number", [binned])
        return [self.games.load(game_id) for (game_id,) in rows]

    def hands(self, binned=False):
        return [len(stored.game.hands) for stored in self.stored(binned)]

    def everything(self):
        with self.connections.reading() as db:
            return list(db.conn.iterdump()), self.folder.backups()


def settle(one, other):
    """Merges both ways, and checks that doing so again changes nothing."""
    one.take(other), other.take(one), one.take(other)
    before = one.everything(), other.everything()
    other.take(one), one.take(other)
    assert (one.everything(), other.everything()) == before


def spoil_an_entry(file, change):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DROP TRIGGER entries_stay")
        last = "SELECT id, version FROM games ORDER BY number DESC LIMIT 1"
        db.execute(f"UPDATE entries SET change = ? WHERE (game, version) = ({last})", [change])

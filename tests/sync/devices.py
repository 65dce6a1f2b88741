"""Stores that play games and pass them to one another."""

import io
import json
import secrets
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from functools import partial
from unittest import mock

from scorekeeper.cli import main
from scorekeeper.engine.log import changes
from scorekeeper.engine.log.next_game import rematch
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_csv
from scorekeeper.store import Store
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments.log import PatchKind
from tests.support.events import won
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

    def run(self, *arguments):
        """Runs a command on this device's folder, and returns all that it printed."""
        printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
        argv = ["scorekeeper", *map(str, arguments), "--data", str(self.folder.path)]
        with mock.patch("sys.argv", argv), redirect_stdout(printed), redirect_stderr(printed), suppress(SystemExit):
            main()
        return printed.buffer.getvalue().decode()

    def take_file(self, content, *options):
        file = self.folder.path / "arrived"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        printed = self.run("import", file, "--json", *options).splitlines()
        return json.loads(next(line for line in printed if line.startswith("{")))

    def record(self, game_id):
        return write_record(self.games.load(game_id).game)

    def csv(self, game_id):
        return write_csv(self.games.load(game_id).sheet)

    def event_record(self, event_id):
        folder = self.folder.path / secrets.token_hex(6)
        self.run("export", "-o", folder)
        return next(folder.glob(f"*{event_id}.event")).read_text("utf-8")

    def change(self, event_id, make, step=PatchKind.CHANGE):
        self.events.change(event_id, secrets.token_hex(6), "host", lambda stored: Change(make(stored.event), "", step))

    def win(self, event_id, winner, loser, scores=(300, 200)):
        self.change(event_id, lambda event: won(event, winner, loser, scores))

    def game_at(self, event_id, table):
        return self.events.game_of(event_id, self.events.load(event_id).event.at_tables[table].key).id

    def file(self):
        self.connections.copy_to(file := self.folder.path / "carried.db")
        return file

    def take(self, other, *options):
        return self.run("restore", other.file(), "--merge", *options)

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

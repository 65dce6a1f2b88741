"""Tournaments through restarts, backups, merges and records."""

import random
import sqlite3
import uuid
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store import Store
from scorekeeper.store.backup_contents import read_backup
from scorekeeper.store.circles import Circle
from scorekeeper.store.database import backups
from scorekeeper.store.summaries import PLAYER
from scorekeeper.store.tournaments.events import Change
from scorekeeper.sync.backups import add_backup
from scorekeeper.sync.files import arrival_of, import_one
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.games import result_in
from scorekeeper.tournaments.log import PatchKind
from tests.support import FIXTURES
from tests.support.events import FORMATS, event_of, night, without_what_came_later, won


@pytest.fixture
def other(tmp_path):
    with closing(Store(tmp_path / "other")) as opened:
        yield opened


def change(store, event_id, make, step=PatchKind.CHANGE):
    store.events.change(event_id, uuid.uuid4().hex, "host", lambda stored: Change(make(stored), "", step))


def win(store, event_id, winner, loser):
    change(store, event_id, lambda stored: won(stored.event, winner, loser))


def backup_of(store):
    store.connections.copy_to(path := store.folder.path / f"{uuid.uuid4().hex}.db")
    return path


def check_games_agree(store, event_id):
    event, games = store.events.load(event_id).event, store.match_games.ids(event_id)
    for match in event.in_order:
        sheet = store.games.load(games[match.key]).sheet if match.key in games else None
        assert (sheet and result_in(sheet, event, match)) == match.result or not (match.was_played or sheet)


@pytest.mark.parametrize("name", FORMATS)
def test_a_disorderly_night_survives_a_restart_a_record_a_merge_and_undo(store, other, tmp_path, name):
    states = list(night(random.Random(name), event_of(FORMATS[name], 6), upsets=12))
    states = [states[0], *(after for before, after in pairwise(states) if after != before)]
    event_id = store.events.create(states[0], "new", "host")
    for event in states[1:]:
        change(store, event_id, lambda stored, event=event: event)
        check_games_agree(store, event_id)
    record = store.events.record_of(event_id)
    with closing(Store(store.folder.path)) as restarted:
        assert restarted.events.load(event_id).event == states[-1]
    assert other.events.record_of(import_one(other, read_event(record)).stored_id) == record
    assert arrival_of(store, read_event(record)).relation == "same"
    with closing(Store(tmp_path / "third")) as third:
        add_backup(third, read_backup(backup_of(store)), {})
        assert third.events.record_of(event_id) == record
    for event in states[-2::-1]:
        change(store, event_id, lambda stored: stored.log.undone(), PatchKind.UNDO)
        assert store.events.load(event_id).event == event
        check_games_agree(store, event_id)


def test_the_clock_survives_a_restart(store):
    event_id = store.events.create(event_of("swiss, 2 rounds", 4), "new", "host")
    change(store, event_id, lambda stored: clock.pause(clock.start(stored.event, 30, 4e9), 4e9 + 60))
    with closing(Store(store.folder.path)) as restarted:
        assert clock.room_face(restarted.events.load(event_id).event).paused_with == 29 * 60


def test_the_log_is_append_only(store):
    store.events.create(event_of("round robin", 3), "new", "host")
    for sql in ("DELETE FROM event_entries", "UPDATE event_entries SET text = ''"):
        with pytest.raises(sqlite3.IntegrityError, match="append only"), store.connections.writing() as db:
            db.execute(sql)


def test_a_change_that_fails_half_way_leaves_nothing(store, monkeypatch):
    event_id = store.events.create(before := event_of("single elimination", 4), "new", "host")
    monkeypatch.setattr(store.games, "extend", lambda *given: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        win(store, event_id, "Aces", "Jacks")
    assert (store.events.load(event_id).event, store.listings.all_ids()) == (before, [])


def test_a_restore_keeps_the_printed_codes_and_revives_no_replaced_one(store):
    event_id = store.events.create(event_of("single elimination", 4), "new", "host")
    backup, printed = backup_of(store), store.event_links.of_event(event_id)
    store.event_links.replace(event_id, "2")
    win(store, event_id, "Aces", "Jacks")
    now = store.event_links.of_event(event_id)
    store.backups.keep_up()
    backups.restore(store.folder, backup)
    assert (store.event_links.of_event(event_id), now[1] == printed[1], now[2] == printed[2]) == (now, True, False)
    assert len(store.events.load(event_id).event.unfinished) == 2


def test_a_tournament_with_no_game_yet_is_backed_up(store):
    store.events.create(event_of("round robin", 3), "new", "host")
    store.backups.keep_up()
    assert len(store.folder.backups()) == 1


def test_renaming_a_player_reaches_locked_games_and_later_ones(store):
    event = read_event("Stage: round robin\nTeam: Aces, Ann, Cal\nTeam: Kings\nTeam: Queens").under_way
    event_id = store.events.create(replace(event, tables=1), "new", "host")
    for winner, loser in (("Kings", "Queens"), ("Aces", "Queens")):
        win(store, event_id, winner, loser)
    store.players.rename("ann", "Annie", Circle.TOURNAMENTS)
    win(store, event_id, "Aces", "Kings")
    assert [(each.name, each.won) for each in store.careers.ranking(PLAYER, Circle.TOURNAMENTS)] == [
        ("Annie", 2),
        ("Cal", 2),
    ]


def test_the_database_that_first_held_tournaments_opens_whole(store):
    backups.restore(store.folder, FIXTURES / "database-7.db")
    (listed,) = store.events.listed()
    kept = (FIXTURES / "event-1.event").read_text("utf-8")
    assert without_what_came_later(store.events.record_of(listed.id), kept) == kept

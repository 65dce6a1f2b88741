"""A group's downloads, uploads and kept backups."""

import html
import io
import os
import re
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.host import open_groups
from scorekeeper.host.expiry import expire
from scorekeeper.store import Store
from scorekeeper.store.database.backups import FEW_KEPT
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.entries import StoredGame
from tests.support import FIXTURES
from tests.support.events import event_of
from tests.support.pages import Fields, words
from tests.support.records import PLAYERS, game_of
from tests.support.visitor import nth_tap, outbox_of
from tests.sync.devices import spoil_an_entry

LAPTOPS = (FIXTURES / "releases/1/data/scorekeeper.db").read_bytes()
TOKENS = "SELECT token FROM links UNION SELECT token FROM event_links"
RECORD = f"{PLAYERS}\nHand 1\nBids: 7 6\nTook: 7 6"


def upload(somebody, data, **more):
    page = f"{somebody.root}/backups"
    return somebody.post(f"{page}/upload", page, backup=(io.BytesIO(data), "mine.db"), **more)


def submit(somebody, action, name, **more):
    page = f"{somebody.root}/backups"
    return somebody.post(f"{page}/{action}", page, name=name.rpartition("name=")[2], **more)


def add(somebody, data, **more):
    return submit(somebody, "merge", upload(somebody, data).location, **more)


def downloaded(somebody):
    with somebody.get(f"{somebody.root}/backup") as response:
        assert len(response.data) == response.content_length
        return response.data


def secrets_of(group):
    return {group.record.cookie_key, *group.group_links().values(), *sum(group.store.connections.rows(TOKENS), ())}


@pytest.fixture
def group(owner, using):
    with using(owner) as opened:
        yield opened


@pytest.fixture
def files(group):
    return lambda: sorted(path.name.rpartition("-")[2] for path in (group.store.folder.path / "backups").glob("*"))


def test_an_upload_is_added_without_the_server_opening_or_replaying_it(owner, group, files, monkeypatch):
    opened = []
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, *a, **k: opened.append(path) or connect(path, *a, **k))
    monkeypatch.setattr(StoredGame, "replay", None)
    address = upload(owner, LAPTOPS).location
    preview = owner.read(address)
    assert ("5 games new here" in preview, "Replace everything" in preview) == (True, False)
    assert "can't replace" in words(submit(owner, "restore", address, refused=422))
    submit(owner, "merge", address)
    assert len(group.store.listings.all_ids()) == 6
    assert [path for path in opened if "uploaded" in str(path)] == []
    assert files() == ["adding.db"]


def test_a_bad_upload_is_refused_with_no_path_and_is_not_kept(owner, group, files, tmp_path):
    spoiled = tmp_path / "spoiled.db"
    spoiled.write_bytes(downloaded(owner).replace(b"Game started", b"Game changed"))
    spoil_an_entry(spoiled, "{")
    before = group.store.listings.last_change()
    for reason, refusal in {
        "mine.db is damaged": lambda: upload(owner, LAPTOPS[:9000], refused=422),
        "cannot be read": lambda: owner.page(upload(owner, spoiled.read_bytes()).location),
    }.items():
        page = refusal()
        assert (reason in words(page), str(tmp_path) in page.text, files()) == (True, False, [])
    assert group.store.listings.last_change() == before
    add(owner, LAPTOPS)


def test_an_upload_that_is_left_is_cleared_away_later(app, owner, group, files):
    upload(owner, LAPTOPS)
    expire(app.host, group.id)
    assert files() == ["uploaded.db"]
    (group.store.folder.path / "backups" / ".stopped.partial").touch()
    for path in (group.store.folder.path / "backups").iterdir():
        os.utime(path, (0, 0))
    expire(app.host, group.id)
    assert files() == []


def test_a_backup_that_would_overfill_the_group_changes_nothing(person, using, monkeypatch):
    monkeypatch.setattr(open_groups, "LARGEST_GROUP", 220 * 1024)
    owner = person()
    owner.new_group()
    data = (FIXTURES / "database-9.db").read_bytes()
    assert "would take this group past" in words(add(owner, data, refused=507))
    with using(owner) as group:
        assert (len(group.store.listings.all_ids()), group.store.folder.backups()) == (1, [])


def test_a_download_lets_nobody_in_and_opens_anywhere(owner, group, person, using, start, tmp_path):
    start(owner, "7 6/7 6")
    group.store.events.create(event_of("single elimination", 4), "new", "host")
    group.store.house_rules.save("Lake", game_of().table.rules)
    secrets = secrets_of(group)
    group.change(member_link="a-link-in-place-of-the-old", name="Thursdays")
    data = downloaded(owner)
    assert [secret for secret in secrets | secrets_of(group) if secret.encode() in data] == []

    def contents(store):
        queries = ("SELECT * FROM entries", "SELECT * FROM event_entries", "SELECT * FROM house_rules")
        return {row for sql in queries for row in store.connections.rows(sql)}

    (tmp_path / "scorekeeper.db").write_bytes(data)
    with closing(Store(tmp_path)) as laptop:
        assert contents(laptop) == contents(group.store)
    other = person()
    other.new_group()
    add(other, data)
    with using(other) as others:
        assert contents(others.store) > contents(group.store)


def test_another_groups_own_file_brings_no_link_and_no_name(owner, group, person, using, tmp_path):
    group.store.events.create(event_of("single elimination", 4), "new", "host")
    group.store.connections.copy_to(tmp_path / "whole.db")
    other = person()
    other.new_group()
    with using(other) as others:
        add(other, (tmp_path / "whole.db").read_bytes())
        assert len(others.store.listings.all_ids()) > 1
        assert (others.store.group.load(), others.store.connections.value("SELECT count(*) FROM this_group")) == (
            others.record,
            1,
        )
        assert not secrets_of(others) & secrets_of(group)


def test_the_owner_alone_restores_a_kept_backup_and_the_links_stay_as_they_are(owner, group, person):
    add(owner, LAPTOPS)
    game_id = owner.game.rpartition("/")[2]
    group.store.links.replace(game_id, "keep")
    group.change(member_link="a-link-in-place-of-the-old", name="Thursdays")
    links = group.store.links.of_game(game_id)
    address = html.unescape(re.search(r'href="([^"]+name=[^"]+)"', owner.page(f"{owner.root}/backups").text)[1])

    member = person(owner.group_links()["member"])
    assert "Backups kept here" not in member.read(f"{member.root}/backups")
    assert "Restore" not in member.read(address)
    submit(member, "restore", address, refused=403)

    assert "5 games here are not in it" in owner.read(address)
    submit(owner, "restore", address)
    assert group.store.listings.all_ids() == [game_id]
    assert (group.store.group.load(), group.store.links.of_game(game_id)) == (group.record, links)


def test_only_the_latest_backups_are_kept(owner, group, start):
    for number in range(FEW_KEPT + 1):
        start(owner, "7 6/7 6", header=f"Players: Ann{number}, Ben, Cal, Dee")
        page = f"{owner.root}/players/rename?name=ann{number}"
        owner.post(page, new_name="Ann", merge="Ann")
    assert len(group.store.folder.backups()) == len(group.store.folder.backups(Reason.MERGE)) == FEW_KEPT


def test_files_are_imported_and_all_games_exported(owner):
    page = f"{owner.root}/import"
    assert "command" not in words(owner.post(page, refused=422)) + owner.read(page)
    sheet = (io.BytesIO((FIXTURES / "typed.csv").read_bytes()), "typed.csv")
    event = (io.BytesIO((FIXTURES / "event-1.event").read_bytes()), "cup.event")
    assert "Store 2 games and 1 tournament" in words(owner.post(page, files=[sheet, event], pasted=RECORD))
    record = Fields(owner.post(page, pasted=RECORD)).values["record"]
    assert "1 game stored" in owner.read(owner.post(f"{page}/store", page, record=record).location)
    assert "Ann" in owner.page(f"{owner.root}/history/games.csv").text


def test_a_preview_draws_only_so_many_columns(owner):
    wide = ("Us bid,Us won,Them bid,Them won" + ",x" * 96 + "\n7,7,6,6").encode()
    preview = words(owner.post(f"{owner.root}/import", files=[(io.BytesIO(wide), "wide.csv") for _ in range(14)]))
    assert ("Store 12 games" in preview, preview.count("too much at once")) == (True, 2)


def test_a_tap_that_meets_a_workers_write_lock_is_told_to_try_again(owner, group):
    taps = {"outbox": outbox_of([nth_tap(0)])}
    with closing(Store(group.store.folder.path)) as workers, workers.connections.writing():
        assert "Try again" in words(owner.post(f"{owner.game}/taps", owner.game, **taps, refused=503))
    owner.post(f"{owner.game}/taps", owner.game, **taps)
    assert owner.get(f"{owner.game}/version").json["version"] == 2

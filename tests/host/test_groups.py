"""Opening, upgrading, damage, deletion and expiry."""

import datetime
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from scorekeeper.host.app import HostApp
from scorekeeper.host.expiry import expire
from scorekeeper.store.database.migrations import migrations
from scorekeeper.store.errors import DamagedDatabase
from scorekeeper.store.group import GroupRecord, give_record
from tests.support import FIXTURES
from tests.support.pages import words


def days_ago(days):
    return (datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=days)).isoformat()


def leave_idle(using, somebody, days):
    with using(somebody) as group, group.store.connections.writing(is_news=False) as db:
        db.execute("UPDATE last_change SET at = ?", [days_ago(days)])


def expire_all(host):
    for group_id in host.folders.ids():
        expire(host, group_id)


def test_only_so_many_are_open(app, person, monkeypatch):
    monkeypatch.setattr(app.host.open_groups, "_most", 2)
    owners = [person() for _ in range(5)]
    games = [owner.new_group(f"Ann{number} Ben Cal Dee") for number, owner in enumerate(owners)]
    for number in (0, 1, 2, 3, 4, 0, 2):
        owners[number].post(f"{games[number]}/tap", games[number], key="3")
        assert f"Ann{number}" in owners[number].read(games[number])
    files = [file.path for file in psutil.Process().open_files() if str(app.host.folders.groups) in file.path]
    assert {path.split("/")[-2] for path in files} == {owners[0].group_id, owners[2].group_id}


def test_one_that_is_in_use_is_never_closed(app, owner, using):
    with using(owner) as group:
        app.host.open_groups.close_unused()
        group.change(name="Still open")
    app.host.open_groups.close_unused()
    assert len(app.host.open_groups) == 0
    assert "Still open" in owner.read(f"{owner.root}/")


def test_asking_for_missing_groups_leaves_nothing_behind(app, person):
    for path in ("/g/abcdefgh/", "/g/abcdefgh/join/x", "/g/../", "/g/ABCDEFGH/", "/g/abcdefgh%2F..%2F../"):
        assert person().get(path).status_code == 404
    assert (len(app.host.open_groups), list(app.host.folders.groups.iterdir())) == (0, [])


def test_the_one_file_is_the_whole_group(app, person, owner, tmp_path):
    member = person(owner.group_links()["member"])
    owner.post(f"{owner.root}/group", name="Fridays")
    app.host.open_groups.close_unused()
    folder = app.host.folders.folder_of(owner.group_id)
    content = folder.database.read_bytes()
    shutil.rmtree(folder.path)
    assert member.get(owner.game).status_code == 404
    folder.path.mkdir()
    folder.database.write_bytes(content)
    assert "Fridays" in member.read(f"{owner.root}/")


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda _: b"junk" * 2000, lambda sound: sound[:4096] + b"\xff" * (len(sound) - 4096)]
)
def test_a_damaged_group_stops_no_other_and_is_left_alone(app, person, owner, damage):
    other = person()
    game = other.new_group()
    app.host.open_groups.close_unused()
    file = app.host.folders.folder_of(owner.group_id).database
    sound = file.read_bytes()
    file.write_bytes(damage(sound))

    refusal = owner.get(f"{owner.root}/")
    assert (refusal.status_code, "can't be opened" in words(refusal)) == (503, True)
    assert str(file.parent) not in refusal.text
    other.post(f"{game}/tap", game, key="3")
    expire_all(app.host)
    assert file.read_bytes() == damage(sound)
    file.write_bytes(sound)
    assert owner.get(owner.game).status_code == 200


def test_each_is_upgraded_when_it_is_first_opened(app, person):
    record = GroupRecord("k" * 24, "the-owner", "a-member", "a-watcher", "America/Chicago", days_ago(0))
    with closing(sqlite3.connect(FIXTURES / "database-10.db")) as db:
        (table,) = db.execute("SELECT sql FROM sqlite_master WHERE name = 'this_group'").fetchone()
    files = [app.host.folders.folder_of(group_id).database for group_id in ("aaaaaaaa", "bbbbbbbb")]
    for file in files:
        file.parent.mkdir()
        shutil.copy(FIXTURES / "database-9.db", file)
        with closing(sqlite3.connect(file)) as db:
            db.execute(table)
        give_record(file, record)
    untouched = files[1].read_bytes()

    assert "game-link" in person("/g/aaaaaaaa/join/a-member").page("/g/aaaaaaaa/history").text
    with app.host.open_groups.using("aaaaaaaa") as group, group.store.connections.reading() as db:
        assert migrations.pending(db) == []
    expire_all(app.host)
    assert files[1].read_bytes() == untouched


def test_a_deleted_group_opens_for_nobody_until_its_owner_brings_it_back(person, owner):
    links = owner.group_links()
    member = person(links["member"])
    tap = member.form(owner.game)
    owner.post(f"{owner.root}/group/delete", f"{owner.root}/group")
    for refusal in (member.get(owner.game), member.client.post(f"{owner.game}/tap", data={**tap, "key": "3"})):
        assert (refusal.status_code, "Ann" in refusal.text, "Bring it back" in refusal.text) == (410, False, False)
    assert member.client.post(f"{owner.root}/group/bring-back", data=tap).status_code == 403

    new_phone = person()
    new_phone.page(links["owner"])
    page = new_phone.get(f"{owner.root}/")
    token = page.text.partition('name="csrf_token" value="')[2].partition('"')[0]
    new_phone.client.post(f"{owner.root}/group/bring-back", data={"csrf_token": token})
    assert "Ann" in member.read(owner.game)


@pytest.mark.parametrize(("days", "status"), [(29.9, 410), (30.1, 404)])
def test_a_deleted_group_is_erased_after_30_days(app, owner, using, start, days, status):
    start(owner, "7 6/7 6")
    with using(owner) as group:
        group.change(deleted=days_ago(days))
    assert owner.get(owner.game).status_code == status
    expire_all(app.host)
    folders = app.host.folders
    is_erased = status == 404
    assert (folders.ids() == [], (folders.erased / owner.group_id).exists()) == (is_erased, is_erased)
    assert any(b"Ann" in file.read_bytes() for file in folders.root.rglob("*.db*")) != is_erased


def test_only_idle_groups_that_never_scored_expire(app, person, using, start):
    unscored, fresh, scored, trashed = owners = [person() for _ in range(4)]
    for each in owners:
        each.new_group()
    start(scored, "7 6/7 6")
    trashed.post(start(trashed, "7 6/7 6") + "/delete", f"{trashed.root}/history")
    for each, days in ((unscored, 31), (fresh, 29), (scored, 3000), (trashed, 3000)):
        leave_idle(using, each, days)
    expire_all(app.host)
    assert [each.get(f"{each.root}/").status_code for each in owners] == [404, 200, 200, 200]


def test_the_operator_may_have_idle_groups_deleted_and_their_owners_can_undo_that(app, owner, using, start):
    host = replace(app.host, options=replace(app.host.options, keep_idle_days=365))
    start(owner, "7 6/7 6")
    form = owner.form(f"{owner.root}/group")
    leave_idle(using, owner, 366)
    expire_all(host)
    assert owner.get(owner.game).status_code == 410
    owner.client.post(f"{owner.root}/group/bring-back", data=form)
    expire_all(host)
    assert owner.get(owner.game).status_code == 200


def test_a_page_that_was_open_still_saves_after_its_group_has_moved(app, owner, options, tmp_path):
    form = owner.form(owner.game)
    app.host.open_groups.close_unused()
    shutil.copytree(app.host.folders.groups, tmp_path / "elsewhere/groups")
    with closing(HostApp(tmp_path / "elsewhere", options)) as elsewhere:
        owner.client.application = elsewhere
        assert owner.client.post(f"{owner.game}/tap", data={**form, "key": "3"}).status_code == 303


def test_damage_that_shows_later_names_no_file(owner, using, monkeypatch):
    def damaged():
        raise DamagedDatabase(group.store.folder.database)

    with using(owner) as group:
        monkeypatch.setattr(group.store.listings, "in_play", damaged)
    refusal = owner.get(f"{owner.root}/")
    assert (refusal.status_code, "scorekeeper.db" in refusal.text) == (503, False)

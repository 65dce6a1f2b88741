import html
import io
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.store import Store
from tests.support import FIXTURES
from tests.support.pages import words
from tests.support.records import PLAYERS, game_of
from tests.support.visitor import nth_tap, outbox_of
from tests.sync.devices import spoil_an_entry

LOSSES = {
    "the file": lambda folder: folder.database.unlink(),
    "its log": lambda folder: (folder.path / "scorekeeper.db-wal").unlink(),
    "the folder": lambda folder: shutil.rmtree(folder.path),
    "another in its place": lambda folder: shutil.copy(FIXTURES / "database-1.db", folder.path / "other").replace(
        folder.database
    ),
}


def name_in(address):
    return address.partition("name=")[2]


def upload(host, data, **more):
    return host.post("/backups/upload", "/backups", backup=(io.BytesIO(data), "mine.db"), **more)


def test_a_kept_backup_is_previewed_restored_and_the_restore_taken_back(host, store, start):
    game = start(header=f"Title: Early\n{PLAYERS}")
    store.backups.keep_up()
    host.post(f"{game}/tap", game, key="3")
    start(header=f"Title: Late\n{PLAYERS}")

    def restore(reason):
        address = html.unescape(re.search(rf'href="(/backups\?name=[^"]+{reason}.db)"', host.page("/backups").text)[1])
        preview = host.read(address)
        host.post("/backups/restore", address, name=name_in(address))
        return preview

    assert re.search("would be removed: .*Late.* would go back .*Early", restore("auto"))
    assert ("Late" in host.read("/history"), host.get(f"{game}/version").json["version"]) == (False, 1)
    assert "brings back 1" in restore("before-restore")
    assert ("Late" in host.read("/history"), host.get(f"{game}/version").json["version"]) == (True, 2)


def test_a_backup_of_the_first_release_is_uploaded_and_restored(host, store):
    address = upload(host, (FIXTURES / "releases/1/data/scorekeeper.db").read_bytes()).location
    assert ("Your file has 5 games" in host.read(address), store.listings.all_ids()) == (True, [])
    host.post("/backups/restore", address, name=name_in(address))
    assert len(store.listings.all_ids()) == 5


@pytest.mark.parametrize("data", [b"", b"Players: Ann", (FIXTURES / "database-1.db").read_bytes()[:9000]], ids=len)
def test_a_file_that_is_no_backup_is_refused_by_its_own_name(host, store, data):
    assert "mine.db is damaged, or is not a Scorekeeper backup" in words(upload(host, data, refused=422))
    assert store.folder.backups() == []


def test_an_upload_is_previewed_merged_and_the_merge_taken_back(host, store, start):
    start(header=f"Title: Mine\n{PLAYERS}")
    data = (FIXTURES / "releases/1/data/scorekeeper.db").read_bytes()
    address = upload(host, data).location
    assert re.search(
        "5 games new here.*Add its games.*Replace everything instead.*would be removed", host.read(address)
    )
    assert "5 games stored" in host.read(host.post("/backups/merge", address, name=name_in(address)).location)
    assert len(store.listings.all_ids()) == 6

    again = host.read(upload(host, data).location)
    assert ("Nothing to add" in again, "5 games already here" in again, "Add its games" in again) == (True, True, False)
    assert "1 game, before games were added" in host.read("/backups")
    address = f"/backups?name={store.backups.all()[0].name}"
    assert ("Restore it" in host.read(address), "Add its games" in host.read(address)) == (True, False)
    host.post("/backups/restore", address, name=name_in(address))
    assert len(store.listings.all_ids()) == 1


def test_the_host_chooses_about_a_game_that_went_two_ways_and_one_that_was_deleted(host, store, start):
    game = start(header=f"Title: Parted\n{PLAYERS}")
    deleted = store.games.load(start("7 6/7 6").split("/")[2])
    store.backups.keep_up()
    early = store.backups.all()[0].name
    host.post(f"{game}/tap", game, key="3")
    data = host.get("/backup").data
    store.backups.restore(early)
    host.post(f"{game}/tap", game, key="4")
    store.games.set_binned(deleted.id, True)
    address = upload(host, data).location
    assert re.search("1 game different.*1 game deleted here.*Parted.*Bring it back", host.read(address))
    assert re.search("The copy here.*Hand 1: bids 4.*The backup’s copy.*Hand 1: bids 3", host.read(address))
    leave = {f"choice.{deleted.identity}": "keep"}
    done = host.post("/backups/merge", address, name=name_in(address), **leave)
    assert "2 games left as" in host.read(done.location)

    (choice,) = re.findall(r'name="([^"]+)" value="take" required>', host.page(address).text)
    host.post("/backups/merge", address, name=name_in(address), **{choice: "take"})
    assert store.games.load(game.split("/")[2]).game.hands == game_of("3 ? ? ?").hands
    assert deleted.id in store.listings.all_ids()


def test_the_preview_says_which_scores_would_change(host, store, start):
    start(header=f"Title: Untouched\n{PLAYERS}")
    game = start("7 6/7 6", header=f"Title: Went on\n{PLAYERS}")
    store.backups.keep_up()
    early = store.backups.all()[0].name
    for key in "23437":
        host.post(f"{game}/tap", game, key=key)
    data = host.get("/backup").data
    store.backups.restore(early)
    preview = host.read(upload(host, data).location).partition("Add its games")[0]
    assert re.search("Went on.*Cal 70 Ben & Dee 60.*Cal 131 Ben & Dee 120.*Hand 2: bids", preview), preview
    assert "Untouched" not in preview


def test_going_back_to_the_preview_of_a_file_that_has_gone_shows_the_backups(host, store):
    address = upload(host, (FIXTURES / "database-1.db").read_bytes()).location
    store.folder.backups()[0].unlink()
    assert "Backups kept here" in host.read(address)


def test_a_record_chosen_as_a_backup_is_previewed_as_an_import(host):
    assert "Store 1 game" in words(upload(host, PLAYERS.encode() + b"\nHand 1\nBids: 7 6\nTook: 7 6", refused=200))


def test_a_backup_with_an_unreadable_entry_is_refused_in_words(host, store, tmp_path):
    file = shutil.copy(FIXTURES / "database-5.db", tmp_path)
    spoil_an_entry(file, "{")
    address = upload(host, Path(file).read_bytes()).location
    assert "cannot be read" in words(host.post("/backups/merge", address, name=name_in(address), refused=422))
    assert store.listings.all_ids() == []


def test_only_a_listed_backup_can_be_named(host):
    assert "no longer there" in words(host.post("/backups/restore", "/backups", name="../scorekeeper.db", refused=422))


@pytest.mark.parametrize("loss", LOSSES)
def test_a_tap_is_never_acknowledged_into_a_database_that_has_gone(host, store, start, loss):
    game = start("7 6/7 6")
    taps = {"outbox": outbox_of([nth_tap(5)])}
    LOSSES[loss](store.folder)
    assert host.post(f"{game}/taps", game, **taps, refused=503).status_code == 503
    assert store.games.status(game.split("/")[2]).version == 2


def test_a_folder_that_is_moved_back_just_works_again(host, store, start, tmp_path):
    game = start()
    store.folder.path.rename(tmp_path / "trash")
    host.post(f"{game}/tap", game, key="3", refused=503)
    (tmp_path / "trash").rename(store.folder.path)
    host.post(f"{game}/tap", game, key="3")
    assert host.get(f"{game}/version").json["version"] == 2


class TestAfterARestartWithoutTheDatabase:
    @pytest.fixture
    def store(self, tmp_path):
        with closing(Store(tmp_path / "data")) as before:
            before.games.import_game(game_of("7 6/7 6", header=f"Title: Precious\n{PLAYERS}"))
            before.backups.keep_up()
            before.folder.database.unlink()
        Store(tmp_path / "data").close()
        with closing(Store(tmp_path / "data")) as after:
            yield after

    def test_the_home_page_offers_every_game_back(self, host):
        assert "games are missing" in words(host.get("/games/0123456789ab"))
        address = html.unescape(re.search(r'href="([^"]+)">Restore the backup', host.page("/").text)[1])
        host.post("/backups/restore", address, name=name_in(address))
        assert ("Precious" in host.read("/"), "was missing" in host.read("/")) == (True, False)

    def test_merging_the_backup_also_answers_the_question(self, host, store):
        host.post("/backups/merge", "/backups", name=store.backups.all()[0].name)
        assert ("Precious" in host.read("/"), "was missing" in host.read("/")) == (True, False)

    def test_the_host_may_start_afresh(self, host):
        assert "was missing" not in host.read(host.post("/backups/start-afresh", "/").location)
        assert "1 game, the last before the games went missing" in host.read("/backups")

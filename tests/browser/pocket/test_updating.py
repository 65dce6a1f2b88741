"""New releases, old data, and a Python that does not start."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorekeeper.store import Store
from scorekeeper.store.database.backups import check_backup
from tests.support import FIXTURES
from tests.support.pocket.storage import put_database
from tests.support.records import game_of

MARKED = {"static/js/live.js": b"\ndocument.body.dataset.release = 'new';"}


def publish_marked(host):
    host.publish({name: (host.folder / name).read_bytes() + mark for name, mark in MARKED.items()})


def is_new(phone):
    return phone.ready().page.locator("body").get_attribute("data-release") == "new"


def test_an_update_waits_for_the_game_to_end_and_fetches_only_what_changed(device, host):
    phone = device.launch()
    phone.new_game()
    publish_marked(host)
    (host.folder / "pyodide/pyodide.asm.wasm").unlink()
    phone.relaunch()
    host.stop()
    phone.follow("Home")
    phone.sees("Continue")
    expect(phone.page.get_by_text("A new version")).to_have_count(0)

    device.close()
    device.start()
    phone = device.launch()
    assert not is_new(phone)
    phone.follow("Continue")
    phone.play_to_the_end()
    phone.follow("Home")
    phone.tap("Install it")
    expect(phone.page.locator("body")).to_have_attribute("data-release", "new", timeout=90_000)
    phone.sees("520")
    host.start()


def test_half_a_release_is_never_used_and_a_whole_one_opens_the_first_releases_data(device, host, tmp_path):
    phone = device.launch()
    publish_marked(host)
    host.publish({"static/css/pages.css": (host.folder / "static/css/pages.css").read_bytes() + b"\n"})
    sound = (host.folder / "static/css/pages.css").read_bytes()
    (host.folder / "static/css/pages.css").write_bytes(sound[:100])
    phone.relaunch()
    (host.folder / "static/css/pages.css").write_bytes(sound)
    phone.relaunch()
    assert not is_new(phone)

    phone.tab.close()
    phone = device.launch(FIXTURES / "database-1.db")
    assert is_new(phone)
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "database-1.db", tmp_path / "old/scorekeeper.db")
    with closing(Store(tmp_path / "old")) as store:
        totals = {game: store.games.load(game).sheet.totals for game in store.listings.all_ids()}
    assert totals
    for game, expected in totals.items():
        phone.go(f"/games/{game}")
        phone.totals_are(*expected)
    phone.go("/backups")
    phone.sees("before an update")


def test_a_first_download_that_breaks_off_says_so_and_carries_on(device, host):
    (host.folder / "app.zip").rename(host.top / "app.zip")
    phone = device.tab()
    phone.shell.sees("The download did not finish")
    (host.top / "app.zip").rename(host.folder / "app.zip")
    phone.shell.tap("Try again")
    phone.ready().sees("You play Spades")


@pytest.mark.parametrize(("broken", "why"), [("pyodide/pyodide.asm.wasm", "WebAssembly"), ("app.zip", "zip")])
def test_when_python_cannot_start_the_games_are_handed_over_and_a_mended_release_is_taken(
    device, host, store, broken, why
):
    game = store.games.import_game(game_of("2 3 4 3/7 6"))[0]
    sound = (host.folder / broken).read_bytes()
    host.publish({broken: b"broken"})
    phone = device.tab("licenses.txt")
    put_database(phone.tab, store.folder.database)
    with device.context.expect_event("console", lambda message: message.type == "error", timeout=90_000):
        phone.tab.goto(device.url)
    phone.shell.sees("Scorekeeper cannot start")
    phone.shell.sees(why)
    with phone.tab.expect_download() as saved:
        phone.shell.tap("Save my games")
    check_backup(saved.value.path())
    assert saved.value.path().read_bytes() == store.folder.database.read_bytes()

    host.publish({broken: sound})
    phone.shell.tap("Try again")
    phone.ready().go(f"/games/{game}")
    phone.totals_are(61, 60)
    device.faults[:] = [fault for fault in device.faults if why not in fault]


def test_games_from_a_newer_version_are_left_untouched(device, store):
    with closing(sqlite3.connect(store.folder.database)) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('scorekeeper', '999', '')")
    phone = device.tab("licenses.txt")
    put_database(phone.tab, store.folder.database)
    phone.tab.goto(device.url)
    expect(phone.tab.get_by_text("The file of games was written by a newer Scorekeeper")).to_be_visible(timeout=90_000)
    with phone.tab.expect_download() as saved:
        phone.shell.tap("Save my games")
    assert saved.value.path().read_bytes() == store.folder.database.read_bytes()
    device.faults[:] = [fault for fault in device.faults if "newer Scorekeeper" not in fault]


def test_plain_http_is_refused_in_plain_words(new_device, host):
    new_device(host.url.replace("127.0.0.1", "table.test")).tab().shell.sees("https://")

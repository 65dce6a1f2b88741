"""The bridge under CPython, which is far quicker to start."""

import datetime
import json
import re
from contextlib import closing

import pytest
from jinja2 import nodes

from scorekeeper.pocket.bridge import Bridge
from scorekeeper.store import entries
from scorekeeper.store.database.backups import thin_out_backups
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.errors import StoreError
from tests.support.records import game_of
from tests.support.screens import game_states, other_pages, printouts

ROOT = "https://site.invalid/spades/"


@pytest.fixture
def bridge(tmp_path):
    with closing(Bridge(str(tmp_path / "data"), ROOT, "https://laptop.invalid/")) as opened:
        yield opened


def get(bridge, path):
    status, _, body = bridge.answer("GET", ROOT + path.lstrip("/"), [], b"", 0)
    return status, body.decode()


def test_every_address_is_under_the_sub_path_and_none_needs_a_server(bridge):
    screens = (*game_states(bridge.store), *other_pages(bridge.store))
    refused = {screen.path for screen in screens if screen.status == 404}
    paths = {*(screen.path for screen in screens), *dict(printouts(bridge.store)).values()}
    pages = {path: get(bridge, path) for path in paths}
    gone = {path for path, (status, _) in pages.items() if status != 200 and path not in refused}
    assert gone == {path for path in paths if re.search(r"/(share|phones|join|sign-up|team)\b", path)}
    attribute = r'(?:href|src|action|data-\w+-url|data-draft)="(/[^"?#]*)'
    addresses = {address for _, html in pages.values() for address in re.findall(attribute, html)}
    assert [each for each in addresses if not each.startswith("/spades/") or re.search("share|phones", each)] == []
    assert {path for path, (_, html) in pages.items() if re.search("laptop|this computer|Wi-Fi|Pango", html)} == {
        "/",
        "/backups",
    }
    assert 'href="https://laptop.invalid/"' in pages["/"][1]


def test_both_editions_have_the_same_parts(bridge):
    environment = bridge.app.jinja_env

    def names(template):
        body = environment.parse(environment.loader.get_source(environment, template)[0]).body
        found = {node.name for node in body if isinstance(node, nodes.Macro)}
        return {name for name in found if name[0] != "_"} | {
            node.target.name for node in body if isinstance(node, nodes.Assign)
        }

    assert "away" in names("pocket.html")
    assert names("pocket.html") == names("computer.html")


def test_an_abandoned_game_holds_updates_back_only_while_it_is_on_the_screen(bridge, monkeypatch):
    def glance(path):
        return json.loads(bridge.glance(ROOT + path))

    assert glance("") == {"inPlay": False}
    yesterday = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(entries, "now", yesterday.isoformat)
        game = bridge.store.games.create(game_of("7 7/7 6"), "old", "host")
    score = {"caption": "After 1 hand", "sides": [["Ann & Cal", "70"], ["Ben & Dee", "−70"]]}
    assert (glance(""), glance(f"games/{game}/settle?hand=1")) == (score | {"inPlay": False}, score | {"inPlay": True})
    bridge.store.games.create(game_of(), "new", "host")
    assert glance("history")["inPlay"]


def test_only_the_latest_ways_back_and_a_waiting_upload_are_kept(bridge):
    folder, made = bridge.store.folder, []
    for reason in (
        Reason.MIGRATION,
        Reason.MERGE,
        Reason.UPLOAD,
        Reason.ADDING,
        Reason.RESTORE,
        Reason.AUTO,
        Reason.UPLOAD,
    ):
        made.append(folder.new_backup(reason))
        made[-1].touch()
    thin_out_backups(folder)
    assert folder.backups() == [made[1], made[3], made[4], made[6]]


def test_the_warning_stays_while_there_is_a_game_that_the_browser_may_erase(bridge):
    warning = "This browser may erase your games"
    bridge.store.games.create(game_of(), "new", "host")
    assert warning in get(bridge, "/")[1]
    bridge.answer("POST", f"{ROOT}keeping/warned", [], b"", 0)
    assert warning in get(bridge, "/")[1]
    assert warning not in bridge.answer("GET", ROOT, [("X-Browser", "lasting")], b"", 0)[2].decode()


def test_an_earlier_releases_note_of_a_backup_is_not_believed(bridge):
    """It was written even when the download was cancelled."""
    bridge.store.games.create(game_of(), "new", "host")
    note = f"2026-12-01T20:00:00+00:00 {bridge.store.listings.last_change()}"
    bridge.store.folder.write_private("last-backup", note)
    assert "No backup yet" in get(bridge, "/")[1]


def test_damaged_games_are_explained_without_a_terminal(tmp_path):
    (tmp_path / "scorekeeper.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=r"^The stored games are damaged[^/]*$"):
        Bridge(str(tmp_path), ROOT)

"""A backup that is handed to a friend opens nothing, and its links live on at home."""

import io
import re
import subprocess
from contextlib import closing

import pytest

from scorekeeper.store import Store
from scorekeeper.store.backup_contents import read_backup
from scorekeeper.store.database import backups
from scorekeeper.sync.backups import add_backup
from tests.support.events import event_of
from tests.support.records import game_of
from tests.support.serving import SCOREKEEPER

LINKS = "SELECT token, game, role, inherited FROM links UNION SELECT token, event, opens, 0 FROM event_links"


def links_of(store):
    return set(store.connections.rows(LINKS))


def tokens_of(store):
    return {row[0] for row in links_of(store)}


@pytest.fixture
def evening(store):
    """A game, its rematch and a tournament. Gives the two games' ids."""
    first = store.games.create(game_of("7 6/7 6"), "first", "host")
    rematch = store.games.create(game_of(), "rematch", "host", rematch_of=first)
    store.events.create(event_of("single elimination", 4), "new", "host")
    return first, rematch


@pytest.fixture(params=["downloaded", "by command"])
def handed_out(request, evening, store, host, tmp_path):
    file = tmp_path / "for-a-friend.db"
    if request.param == "downloaded":
        file.write_bytes(host.get("/backup").data)
    else:
        subprocess.run([*SCOREKEEPER, "backup", "--data", store.folder.path, "-o", file], check=True)
    return file


def test_it_holds_no_link(store, handed_out):
    content = handed_out.read_bytes()
    assert len(tokens_of(store)) == 4 + 65
    assert [token for token in tokens_of(store) if token.encode() in content] == []


def test_restoring_it_at_home_keeps_every_link(evening, store, host, handed_out):
    store.links.replace(evening[0], "keep")
    links = links_of(store)
    uploaded = host.post("/backups/upload", "/backups", backup=(io.BytesIO(handed_out.read_bytes()), "backup.db"))
    host.post("/backups/restore", "/backups", name=re.search("name=(.+)", uploaded.location)[1])
    assert links_of(store) == links


def test_even_after_the_database_is_lost(store, handed_out):
    links = links_of(store)
    store.close()
    store.folder.database.write_bytes(b"damaged" * 999)
    backups.restore(store.folder, handed_out)
    with closing(Store(store.folder.path)) as restored:
        assert links_of(restored) == links


@pytest.mark.parametrize("way", ["restored", "added", "copied into the folder"])
def test_a_friend_gets_links_of_their_own(evening, store, handed_out, tmp_path, way):
    folder = tmp_path / "friend"
    folder.mkdir()
    if way == "copied into the folder":
        (folder / "scorekeeper.db").write_bytes(handed_out.read_bytes())
    with closing(Store(folder)) as friend:
        if way == "restored":
            backups.restore(friend.folder, handed_out)
        if way == "added":
            add_backup(friend, read_backup(handed_out), {})
        assert len(tokens_of(friend)) == len(tokens_of(store))
        assert not tokens_of(friend) & tokens_of(store)
        assert friend.links.games(friend.links.of_game(evening[0])["keep"]) == list(evening)

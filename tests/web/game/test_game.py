import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.pages import words


def test_a_resent_tap_counts_once_and_a_stale_one_is_told_what_changed(host, start, loaded):
    game = start()
    form = host.form(game)
    assert [host.client.post(f"{game}/tap", data={**form, "key": "4"}).status_code for _ in range(2)] == [303, 303]
    stale = host.client.post(f"{game}/tap", data={**form, "key": "5"})
    assert (stale.status_code, loaded(game).version) == (409, 2)
    assert "changed after this page was loaded: Hand 1: Ann bid 4" in words(stale)


@pytest.mark.parametrize("bids", ["", "3 ? ? ?", "3 nil 3 3"])
def test_a_thrown_in_hand_shows_on_every_page(host, start, bids):
    game = start(bids)
    host.post(f"{game}/tap", game, key="throw in")
    assert all("thrown in" in host.read(game + page) for page in ("", "/hands/1", "/history"))
    assert "Hand 2" in host.read(f"{game}/board")


def test_a_locked_database_says_so_and_the_entry_can_be_retried(host, start, store, loaded):
    game = start()
    form = {**host.form(game), "key": "4"}
    with closing(sqlite3.connect(store.folder.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = host.client.post(f"{game}/tap", data=form)
    assert (refused.status_code, "locked the database" in words(refused)) == (503, True)
    assert (host.client.post(f"{game}/tap", data=form).status_code, loaded(game).version) == (303, 2)


def test_every_link_on_the_game_page_leads_to_a_page(host, start):
    game = start("7 6/7 6")
    links = set(re.findall(rf'<a [^>]*href="({game}/[^"#]*)', host.page(game).text))
    assert [host.get(link).status_code for link in links] == [200] * 16

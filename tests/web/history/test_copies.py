"""Two copies of one game, met on the Import page or in the bin."""

import re

import pytest

from tests.support import FIXTURES
from tests.support.importing import store_from, upload
from tests.support.pages import words
from tests.support.records import PLAYERS, record

TYPED = (FIXTURES / "typed.csv").read_text("utf-8")
DAY = "Date: 2026-03-04"


def dated(*hands):
    return record(*hands, header=f"{DAY}\n{PLAYERS}")


def ticked(page):
    return dict(re.findall(r'name="(copy\d+)" value="([^"]*)" checked', page.text))


A, B, C = "7 6/7 6", "5 6/6 7", "4 8/4 9"


@pytest.mark.parametrize(
    ("stored", "imported", "is_asked", "left"),
    [
        ((A, B), (A,), True, [2]),
        ((A,), (A, B), True, [2]),
        ((A, "? 3 ? ?"), (A, B), True, [2]),
        ((A,), (A, "? 3 ? ?"), True, [2]),
        ((A, B), (A, C, C), True, [2, 3]),
        ((A, B), (B, C, C), False, [2, 3]),
    ],
    ids=["earlier", "later", "later than mid-hand", "later, in mid-hand", "parted", "another game"],
)
def test_a_record_from_another_point_in_a_stored_game_makes_no_double(host, store, stored, imported, is_asked, left):
    store_from(host, host.post("/import", pasted=dated(*stored)))
    preview = host.post("/import", pasted=dated(*imported))
    assert ("Which counts?" in words(preview)) == is_asked
    store_from(host, preview, **ticked(preview))
    assert [len(store.games.load(each).game.hands) for each in store.listings.all_ids()] == left


def test_a_later_record_takes_the_place_of_the_stored_copy_once(host, store):
    store_from(host, host.post("/import", pasted=dated(A)))
    (early,) = store.listings.all_ids()
    after = store.games.create(store.games.load(early).game, "rematch", "host", early)
    store.games.set_binned(after, True)
    preview = upload(host, b"nonsense: 1", TYPED.encode(), dated(A, B).encode())
    assert "Moved 1 game to the bin" in store_from(host, preview, **ticked(preview))
    store_from(host, preview, **ticked(preview))
    _, later = store.listings.all_ids()
    assert (store.games.status(early).binned, store.games.status(after).previous) == (True, later)


@pytest.mark.parametrize(("choose_it", "hands"), [(False, 2), (True, 1)])
def test_a_record_that_was_replaced_comes_out_of_the_bin_only_in_exchange(host, store, choose_it, hands):
    for text in (dated(A), dated(A, B), dated(A)):
        preview = host.post("/import", pasted=text)
        choice = {"copy0": store.listings.all_ids()[0]} if choose_it and ticked(preview) else ticked(preview)
        store_from(host, preview, **choice)
    assert "takes it out again" not in words(preview)
    assert [len(store.games.load(each).game.hands) for each in store.listings.all_ids()] == [hands]


@pytest.mark.parametrize("export", ["record.spades", "scores.csv"])
def test_an_export_of_a_game_that_then_went_on_is_known(host, store, export):
    game = host.post("/games/new", player0="Ann", player1="Ben", player2="Cal", player3="Dée").location
    files = []
    for _ in range(2):
        for key in "23437":
            host.post(f"{game}/tap", game, key=key)
        files.append(host.get(f"{game}/{export}").data)
    assert ticked(upload(host, files[0])) == {"copy0": "stored"}


@pytest.mark.parametrize(
    ("changed", "difference"),
    [
        (dated(B, B, C, A), "Hand 1: bids 5 6 – –; tricks Ann & Cal 6, Ben & Dee 7"),
        (dated(A, B, "4 8/5 8"), "Hand 3: bids 4 8 – –; tricks Ann & Cal 5, Ben & Dee 8"),
        (dated(A, f"{B}/Penalty: Ben, renege", C), "Penalty: Ben, renege"),
        (record(A, B, C, header=f"Title: Lake\n{DAY}\n{PLAYERS}"), "Title: Lake"),
        (record(A, B, header=f"{DAY}\nPlayers: Anne, Ben, Cal, Dee"), "Players: Anne, Ben"),
        (record(A, B, C, header=f"Date: 2026-03-05\n{PLAYERS}"), "Date: 2026-03-05"),
        (record(A, B, C, A), "Hand 4: bids 7 6"),
        (record(A, B, header=f"{DAY}\n{PLAYERS}", nil=50), "Rule: nil = 50"),
    ],
    ids=["first hand", "last hand", "penalty", "title", "name", "date", "no date", "rule"],
)
def test_a_corrected_copy_is_known_and_the_host_must_choose(host, changed, difference):
    store_from(host, host.post("/import", pasted=dated(A, B, C)))
    preview = host.post("/import", pasted=changed)
    assert re.search(f"Which counts.*This file’s.*{difference}", words(preview))
    assert (ticked(preview), len(re.findall(r'name="copy0"[^>]* required', preview.text))) == ({}, 3)


@pytest.mark.parametrize(
    "other",
    [
        dated(C, B, A),
        record(A, B, header=f"Date: 2026-03-05\n{PLAYERS}"),
        record(A, B, header=f"{DAY}\nPlayers: Ann, Ben, Eve, Fay"),
    ],
    ids=["one hand of three", "another day", "other players"],
)
def test_games_that_share_a_hand_or_two_by_chance_are_two(host, other):
    store_from(host, host.post("/import", pasted=dated(A, B, C)))
    assert "Store 1 game" in words(host.post("/import", pasted=other))


def test_a_game_in_the_bin_can_be_read_and_put_back(host, store, start):
    game = start(A, B)
    host.post(f"{game}/delete", "/history")
    assert f'href="{game}/restore' in host.page("/history?bin").text
    assert re.search("Put it back.*Hand 2: bids 5 6 – –; tricks Ann & Cal 6, Ben & Dee 7", host.read(f"{game}/restore"))
    assert "host" not in words(host.get(game))
    host.post(f"{game}/restore", f"{game}/restore")
    assert host.get(f"{game}/restore").location == game


def test_the_address_of_a_replaced_copy_leads_to_the_one_that_counts(host, store, start):
    early = start(A, header=f"{DAY}\n{PLAYERS}")
    preview = host.post("/import", pasted=dated(A, B))
    store_from(host, preview, **ticked(preview))
    (later,) = store.listings.all_ids()
    links = re.findall(r'class="button[^"]*" href="([^"]+)"', host.get(early).text)
    assert (host.get(early).status_code, links) == (404, [f"/games/{later}", f"{early}/restore"])


@pytest.mark.parametrize(("choice", "left"), [("stored", [2]), ("other", [1]), ("", [1, 2])])
def test_putting_back_a_replaced_copy_asks_which_counts(host, store, start, choice, left):
    early = start(A, header=f"{DAY}\n{PLAYERS}")
    preview = host.post("/import", pasted=dated(A, B))
    store_from(host, preview, **ticked(preview))
    (later,) = store.listings.all_ids()
    assert "Which counts?" in host.read(host.post(f"{early}/restore", "/history?bin").location)
    assert store.listings.all_ids() == [later]
    for _ in range(2):
        host.post(f"{early}/restore", "/history", copy=later if choice == "other" else choice)
    assert [len(store.games.load(each).game.hands) for each in store.listings.all_ids()] == left


def test_putting_back_asks_about_a_copy_of_the_same_log_and_not_about_a_like_game(host, store, start):
    played = store.games.load(start(A, header=f"{DAY}\n{PLAYERS}")[7:])
    store.games.set_binned(played.id, True)
    game, twin = (store.games.create(played.game, origin, "host") for origin in "ab")
    host.post(f"/games/{twin}/delete", "/history"), host.post(f"/games/{twin}/restore", "/history")
    assert store.listings.all_ids() == [game, twin]

    store.shelf.keep_up()
    early = store.shelf.all()[0].name
    host.post(f"/games/{game}/tap", f"/games/{game}", key="3")
    store.connections.copy_to(file := store.folder.path / "carried.db")
    store.shelf.restore(early)
    host.post(f"/games/{game}/tap", f"/games/{game}", key="4")
    store.shelf.merge_file(file, {game: True})
    (binned,) = {each.id for each in store.listings.search("", 1, binned=True).games} - {played.id}
    assert re.search("Which counts.*Hand 2: bids . 4.*Hand 2: bids . 3", host.read(f"/games/{binned}/restore"))

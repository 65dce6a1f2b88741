import html
import io
import re

import pytest

from scorekeeper.formats.decoding import LARGEST_FILE
from scorekeeper.web.guards import LARGEST_UPLOAD
from tests.support import ROOT
from tests.support.pages import words
from tests.support.records import PLAYERS, record
from tests.support.sheets import SIDE_BY_SIDE, typed_in, workbook

TYPED = (ROOT / "tests/fixtures/typed.csv").read_text("utf-8")


def values(page, name):
    return [html.unescape(text) for text in re.findall(rf'name="{name}" value="([^"]*)"', page.text)]


def store_from(host, preview, **chosen):
    return host.read(host.post("/import/store", "/import", record=values(preview, "record"), **chosen).location)


def upload(host, *files, **options):
    return host.post("/import", files=[(io.BytesIO(data), f"file{n}") for n, data in enumerate(files)], **options)


def test_other_partners_are_stored_and_remembered_for_the_same_file(host, store):
    preview = upload(host, b"nonsense: 1", TYPED.encode(), SIDE_BY_SIDE.encode())
    assert "does not show who partners whom" in words(preview)
    store_from(host, preview, partners1=values(preview, "partners1")[1])
    assert [store.games.load(each).sheet.totals for each in store.listings.all_ids()] == [(131, 160), (142, 172)]
    assert "1 game had been stored already" in store_from(host, host.post("/import", pasted=SIDE_BY_SIDE))


def test_another_pairing_of_a_stored_sheet_says_that_it_adds_a_second_game(host):
    first = host.post("/import", pasted=SIDE_BY_SIDE)
    store_from(host, first)
    again = words(host.post("/import", pasted=SIDE_BY_SIDE))
    assert (words(first).count("adds a second game"), again.count("adds a second game")) == (0, 3)
    assert "Menu > Names and options" in again


def test_the_page_says_who_partners_whom_on_a_players_line(host):
    assert "the first and third are partners" in host.read("/import")


def test_the_choices_of_partners_can_be_told_apart(host):
    assert "Ann & Cal 142 Ben & Dee 172" in words(host.post("/import", pasted=f"Teams: Aces, Kings\n{SIDE_BY_SIDE}"))
    two = words(host.post("/import", pasted="Al bid,Al won,Bo bid,Bo won\n7,8,5,5"))
    assert ("Al (a team) 71" in two, "Al 71 Bo 50" in two) == (True, True)


def test_the_audits_finding_stays_with_the_game_and_does_not_make_it_another(host, store):
    slip = TYPED.replace("131", "231")
    store_from(host, host.post("/import", pasted=slip))
    (game,) = store.listings.all_ids()
    assert "the bag penalty was left out" in host.read(f"/games/{game}/hands/3")
    for again in (slip, TYPED, host.get(f"/games/{game}/scores.csv").text):
        assert "had been stored already" in store_from(host, host.post("/import", pasted=again))


def test_importing_a_binned_game_takes_it_out_of_the_bin(host, start):
    game = start("7 6/7 6")
    host.post(f"{game}/delete", "/history")
    preview = host.post("/import", pasted=record("7 6/7 6"))
    assert ("is in the bin" in words(preview), "Store 1 game" in words(preview), game in preview.text) == (
        True,
        True,
        False,
    )
    assert "Took 1 game out of the bin" in store_from(host, preview)
    assert host.get(game).status_code == 200


def test_each_game_of_a_workbook_is_previewed(host):
    preview = upload(host, workbook(Friday=typed_in(TYPED), Saturday=typed_in(SIDE_BY_SIDE)))
    assert all(part in words(preview) for part in ("file0, Friday", "file0, Saturday", "Store 2 games"))


def test_a_backup_is_offered_for_restoring(host, start):
    start("7 6/7 6")
    backup = host.get("/backup").data
    for data in (backup, backup + bytes(2 * LARGEST_FILE)):
        assert upload(host, data).location.startswith("/backups?name=")
    assert "Backups page" in words(upload(host, backup, TYPED.encode()))
    assert "Backups page" in words(upload(host, backup + bytes(LARGEST_UPLOAD), refused=413))


def dated(*hands):
    return record(*hands, header=f"Date: 2026-03-04\n{PLAYERS}")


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
        ((A, B), (B, B, B), False, [2, 3]),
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

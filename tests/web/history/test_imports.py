import re

import pytest

from scorekeeper.formats.reader import read_game
from scorekeeper.web.guards import LARGEST_BACKUP, LARGEST_UPLOAD
from tests.support import ROOT
from tests.support.events import event_of
from tests.support.importing import store_from, tap, upload, values
from tests.support.pages import words
from tests.support.records import record
from tests.support.sheets import SIDE_BY_SIDE, repacked, typed_in, with_columns, workbook

TYPED = (ROOT / "tests/fixtures/typed.csv").read_text("utf-8")


def test_a_tap_changes_the_partners_of_one_sheet_among_several_files(host, store):
    preview = upload(host, b"\0", TYPED.encode(), SIDE_BY_SIDE.encode())
    assert "does not say who the partners are" in words(preview)
    changed = tap(host, preview, "Ann & Cal against Ben & Dee")
    assert ("not a text file" in words(changed), "does not say who" in words(changed)) == (True, False)
    store_from(host, changed)
    assert [store.games.load(each).sheet.totals for each in store.listings.all_ids()] == [(131, 160), (142, 172)]


def test_the_page_says_what_each_column_was_taken_for(host):
    page = words(host.post("/import", pasted=with_columns(TYPED, "Weather", "rain", "rain", "sun")))
    for column in ("Hand hand number", "Zoë bid Zoë: bid", "Zoë total Ben & Zoë: running total", "Weather ignored"):
        assert column in page


def test_nothing_can_be_stored_until_each_sheet_of_points_or_totals_is_answered(host, store):
    pad = typed_in("Round,Us,Them\n1,71,50\n2,122,120")
    preview = upload(host, TYPED.encode(), workbook(Friday=pad, Saturday=[*pad, [3, 42, 172]]))
    assert "Points for each hand Us 193 Them 170 Running totals Us 122 Them 120" in words(preview)
    preview = tap(host, preview, "Points for each hand")
    assert ("points or totals in file1, Saturday." in words(preview), "Store " in words(preview)) == (True, False)
    preview = tap(host, preview, "Running totals")
    assert "3 games stored" in store_from(host, preview)
    totals = [store.games.load(each).sheet.totals for each in store.listings.all_ids()]
    assert totals == [(131, 160), (193, 170), (42, 172)]


def test_one_tap_turns_both_teams_points_into_totals(host):
    preview = host.post("/import", pasted="Us hand,Them hand\n71,50\n122,120")
    assert "Us 122 Them 120" in words(tap(host, preview, "running total"))


def test_a_sheet_with_an_error_still_offers_the_choice_that_cures_it(host):
    preview = host.post(
        "/import", pasted="Ann bid,Ann won,Cal bid,Cal won,Ben bid,Ben won,Dee bid,Dee won\n7,8,-,-,5,5,-,-"
    )
    assert "Store 1 game" not in words(preview)
    assert "Ann & Cal 71 Ben & Dee 50" in words(tap(host, preview, "Ann & Cal against Ben & Dee"))


def test_the_preview_shows_the_names_as_they_were_read_even_behind_team_names(host):
    text = "Teams: Aces, Kings\n" + record("7 6/7 6").replace("Dee", "Muñoz")
    data = text.encode("cp1252")
    assert f"Kings: Ben & {read_game(data).game.table.players[3]}." in words(upload(host, data))


def test_the_page_says_who_partners_whom_on_a_players_line(host):
    assert "the first and third are partners" in host.read("/import")


def test_two_names_can_be_teams_or_players(host):
    preview = host.post("/import", pasted="Al bid,Al won,Bo bid,Bo won\n7,8,5,5")
    assert "Players: Al, Bo" in tap(host, preview, "each playing alone").text


def test_the_audits_finding_stays_with_the_game_and_does_not_make_it_another(host, store):
    slip = TYPED.replace("131", "231")
    store_from(host, host.post("/import", pasted=slip))
    (game,) = store.listings.all_ids()
    assert "the bag penalty was left out" in host.read(f"/games/{game}/hands/3")
    for again in (slip, TYPED, host.get(f"/games/{game}/scores.csv").text):
        assert "1 game already stored" in store_from(host, host.post("/import", pasted=again))


def test_importing_a_binned_game_takes_it_out_of_the_bin(host, start):
    game = start("7 6/7 6")
    host.post(f"{game}/delete", "/history")
    preview = host.post("/import", pasted=record("7 6/7 6"))
    assert ("was deleted here" in words(preview), game in preview.text) == (True, False)
    assert "1 game taken out of the Trash" in store_from(host, preview)
    assert host.get(game).status_code == 200


def test_each_game_of_a_workbook_is_previewed(host):
    preview = upload(host, workbook(Friday=typed_in(TYPED), Saturday=typed_in(SIDE_BY_SIDE)))
    assert all(part in words(preview) for part in ("file0, Friday", "file0, Saturday", "Store 2 games"))


def test_workbooks_count_toward_an_uploads_limit_at_their_unpacked_size(host):
    padded = repacked(workbook(Game=typed_in(TYPED)), lambda xml: xml + b" " * (LARGEST_UPLOAD // 2))
    page = words(upload(host, padded, padded, padded))
    assert ("file2 That is too much at once" in page, "Store 2 games" in page) == (True, True)


def test_a_backup_is_offered_for_restoring(host, start):
    start("7 6/7 6")
    backup = host.get("/backup").data
    for data in (backup, backup + bytes(LARGEST_UPLOAD)):
        assert upload(host, data).location.startswith("/backups?name=")
    assert "Backups page" in words(upload(host, backup, TYPED.encode()))
    assert "64 MB for a backup" in words(upload(host, backup + bytes(LARGEST_BACKUP), refused=413))
    assert "8 MB for an import" in words(upload(host, bytes(LARGEST_UPLOAD), refused=413))


def test_a_sheet_with_other_partners_is_the_same_game(host, store):
    preview = host.post("/import", pasted=SIDE_BY_SIDE)
    store_from(host, preview)
    changed = tap(host, preview, "Ann & Cal against Ben & Dee")
    store_from(host, changed)
    (game,) = store.listings.all_ids()
    assert store.games.load(game).sheet.totals != (142, 172)
    store_from(host, changed, **{f"choice.{store.games.load(game).identity}": "take"})
    assert (store.listings.all_ids(), store.games.load(game).sheet.totals) == ([game], (142, 172))


@pytest.mark.parametrize(("choice", "hands"), [("", [1]), ("keep", [1]), ("take", [2]), ("both", [1, 2])])
def test_the_host_sees_both_copies_of_a_game_that_differs_and_chooses(host, store, choice, hands):
    store_from(host, host.post("/import", pasted="Id: lake\n" + record("7 6/7 6")))
    preview = host.post("/import", pasted="Id: lake\n" + record("7 6/8 5", "5 6/6 7"))
    assert re.search(
        "Which one counts.*The copy here.*Cal 70.*The copy in this file.*Cal 122.*Hand 1: bids 7 6", words(preview)
    )
    assert " checked" not in preview.text
    store_from(host, preview, **{"choice.lake": choice})
    assert [len(store.games.load(each).game.hands) for each in store.listings.all_ids()] == hands


def test_the_preview_says_what_a_tournaments_record_would_change(host, store):
    event = store.events.create(event_of("single elimination", 4), "new", "host")
    early = store.events.record_of(event).replace("Tables: 2", "Tables: 3")
    game = store.events.game_of(event, store.events.load(event).event.at_tables[1].key)
    for key in "23437":
        host.post(f"/games/{game.id}/tap", f"/games/{game.id}", key=key)
    preview = words(host.post("/import", pasted=early))
    assert re.search("The copy here.*Tables: 2 The copy in this file.*Tables: 3.*keeps them either way", preview)


def test_a_choice_does_not_hold_once_more_has_been_entered(host, store):
    store_from(host, host.post("/import", pasted="Id: lake\n" + record("7 6/7 6")))
    preview = host.post("/import", pasted="Id: lake\n" + record("7 6/8 5"))
    game = f"/games/{store.games.with_identity('lake')}"
    host.post(f"{game}/tap", game, key="3")
    chosen = {"choice.lake": "take", "record": values(preview, "record")}
    again = host.post("/import/store", "/import", refused=409, **chosen, **{"seen.lake": values(preview, "seen.lake")})
    assert re.search("Choose again.*Hand 2: bids", words(again))
    host.post("/import/store", "/import", **chosen, **{"seen.lake": values(again, "seen.lake")})
    assert store.games.load(game.split("/")[2]).game.hand(1).took[0] == 8


def test_a_sheet_that_has_gained_a_row_of_teams_is_the_same_game(host, store):
    store_from(host, host.post("/import", pasted=SIDE_BY_SIDE))
    assert "the two copies differ" in words(host.post("/import", pasted=f"Teams: Ann & Cal; Ben & Dee\n{SIDE_BY_SIDE}"))


def test_a_game_in_the_bin_can_be_read_and_put_back(host, start):
    game = start("7 6/7 6", "5 6/6 7")
    host.post(f"{game}/delete", "/history")
    assert f'href="{game}/restore' in host.page("/history?bin").text
    assert re.search("Put it back.*Hand 2: bids 5 6 – –; tricks Ann & Cal 6, Ben & Dee 7", host.read(f"{game}/restore"))
    assert "host" not in words(host.get(game))
    host.post(f"{game}/restore", f"{game}/restore")
    assert host.get(f"{game}/restore").location == game

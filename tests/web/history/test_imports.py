from scorekeeper.web.guards import LARGEST_BACKUP, LARGEST_UPLOAD
from tests.support import ROOT
from tests.support.importing import store_from, upload, values
from tests.support.pages import words
from tests.support.records import record
from tests.support.sheets import SIDE_BY_SIDE, typed_in, workbook

TYPED = (ROOT / "tests/fixtures/typed.csv").read_text("utf-8")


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
    for data in (backup, backup + bytes(LARGEST_UPLOAD)):
        assert upload(host, data).location.startswith("/backups?name=")
    assert "Backups page" in words(upload(host, backup, TYPED.encode()))
    assert "a backup 64 MB" in words(upload(host, backup + bytes(LARGEST_BACKUP), refused=413))
    assert "8 MB in all" in words(upload(host, bytes(LARGEST_UPLOAD), refused=413))

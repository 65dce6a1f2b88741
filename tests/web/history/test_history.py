import html
import io
import re
from dataclasses import replace
from datetime import datetime

import pytest

from scorekeeper.store import entries, streams
from scorekeeper.store.database.files import inspect_file
from tests.support import ROOT
from tests.support.pages import words
from tests.support.records import PLAYERS, game_of, record

TYPED = (ROOT / "tests/fixtures/typed.csv").read_text("utf-8")


def test_history_is_paged_and_searchable(host, start):
    for day in range(1, 29):
        last = "Zoë" if day == 7 else "100%"
        start(header=f"Title: Night {day}\nDate: 2025-02-{day:02}\nPlayers: Ann, Ben, Cal, {last}")
    assert ("Night 28" in host.read("/history"), "Night 3 " in host.read("/history", page=2)) == (True, True)
    for search, found in {"ZOË": 1, "2025-02-1": 10, "february ann": 28, "%": 27, "' OR 1 --": 0}.items():
        assert re.search(rf"\b{found} games? found", host.read("/history", q=search)), search


def test_delete_goes_to_a_bin_and_comes_back(host, start):
    game = start(header=f"Title: Oops\n{PLAYERS}")
    assert "Moved to the Trash: Oops" in host.read(host.post(f"{game}/delete", "/history").location)
    assert (host.get(game).status_code, "Oops" in host.read("/"), "Oops" in host.read("/history?bin")) == (
        404,
        False,
        True,
    )
    host.post(f"{game}/restore", "/history?bin")
    assert "Oops" in host.read("/")


def test_deleting_and_putting_back_stay_on_their_page(host, start):
    nights = [start(header=f"Title: Night {day}\nDate: 2025-02-{day:02}\n{PLAYERS}") for day in range(1, 28)]

    def press(page, action):
        address = html.unescape(re.search(rf'action="({action}[^"]*)"', host.page(page).text)[1])
        return host.post(address, page).location

    after = press("/history?page=2&q=night", f"{nights[0]}/delete")
    assert all(part in host.read(after) for part in ("Page 2 of 2", "26 games found", "Moved to the Trash: Night 1."))
    assert "Page 2 of 2" in host.read(press(after, f"{nights[0]}/restore"))
    for game in nights[:2]:
        after = press("/history?page=2", f"{game}/delete")
    assert "Night 27" in host.read(after)


def test_a_game_entered_under_a_wrong_clock_freezes_nothing(host, store, monkeypatch):
    with monkeypatch.context() as wrong:
        for module in (entries, streams):
            wrong.setattr(module, "now", lambda: "2099-01-01T00:00:00.000+00:00")
        host.post("/games/new", player0="Future")
    mark = host.get("/version").json["mark"]
    host.post("/games/new", player0="Tonight")
    assert host.get("/version").json["mark"] != mark
    assert host.read("/").index("Tonight") < host.read("/").index("Unfinished") < host.read("/").index("Future")


def test_game_night_keeps_a_running_tally(host, start):
    for hand in ("7 6/7 6", "6 7/6 7", "8 5/8 5"):
        start(hand, hands=1, header=f"Date: 2026-01-09\n{PLAYERS}")
    assert (
        re.findall(r"Wins so far: ([\w, ]+\d)(?= \d+ [A-Z]|$)", host.read("/night"))[-1] == "Ann 2, Cal 2, Ben 1, Dee 1"
    )


def test_import_previews_first_and_a_bad_file_stops_nothing_else(host, store):
    files = [
        (io.BytesIO(text.encode()), name)
        for name, text in {"bad.spades": record("7 6/7 7"), "paper.csv": TYPED.replace("131", "231")}.items()
    ]
    preview = host.post("/import", files=files, pasted=record("7 6/7 6"))
    assert all(part in words(preview) for part in ("Line 4: That makes 14", "first differ at hand 3", "Store 2 games"))
    assert store.listings.all_ids() == []
    records = [html.unescape(text) for text in re.findall(r'name="record" value="([^"]*)"', preview.text)]
    for _ in range(2):
        host.post("/import/store", "/import", record=records)
    assert len(store.listings.all_ids()) == 2
    assert "already stored" in words(host.post("/import", pasted=TYPED))


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        (TYPED.replace("2,2,5,2", "2,2,6,2"), "Pasted text Row 3: That makes"),
        (f"{PLAYERS}\nRow 5", 'Pasted text Line 2: "Row 5"'),
    ],
)
def test_a_refused_file_names_its_row_or_its_line_once(host, pasted, message):
    assert message in words(host.post("/import", pasted=pasted))


def test_all_games_are_offered_as_one_csv_without_the_bin(host, start):
    start("7 6/7 6", header=f"Title: Kept\n{PLAYERS}")
    host.post(start(header=f"Title: Oops\n{PLAYERS}") + "/delete", "/history")
    text = host.get(re.search(r'href="([^"]*)">All games as one CSV', host.page("/history").text)[1]).text
    assert (text.count("Kept"), text.count("Oops")) == (2, 0)


def test_downloads(host, start, tmp_path):
    game = start("7 6/7 6", header=f'Title: "; ünï\\code/..\n{PLAYERS}')
    response = host.get(f"{game}/record.spades")
    assert response.headers["Content-Disposition"] == "attachment; filename=spades-uni-code.spades"
    assert "Took: 7 6" in response.text
    assert re.match(rb"\xef\xbb\xbfId: \w+\r\nHand,Ann bid", host.get(f"{game}/scores.csv").data)
    (tmp_path / "copy.db").write_bytes(host.get("/backup").data)
    assert inspect_file(tmp_path / "copy.db", thorough=True)


def test_an_imported_sheet_without_a_date_is_no_part_of_tonight(host, start):
    start("7 6/7 6", hands=1, header="Players: Old, Older, Oldest, Gone")
    host.post("/games/new", player0="Ann")
    assert ["Ann" in host.read("/night"), "Oldest" in host.read("/night")] == [True, False]


def test_a_rematch_after_midnight_joins_the_same_night(host, store, monkeypatch):
    def play(game, at):
        monkeypatch.setattr(entries, "now", lambda: at.astimezone().isoformat())
        game = replace(game, date=at.date())
        return store.games.create(game, str(at), "host")

    won = game_of("7 6/7 6", hands=1)
    play(won, datetime(2026, 1, 9, 23, 30))
    play(won, datetime(2026, 1, 10, 0, 10))
    night = host.read("/night")
    assert ("Game night January 9, 2026 Most wins" in night, "Ann 2, Cal 2" in night) == (True, True)


def test_an_import_does_not_take_tonights_place_on_the_home_page(host, store):
    host.post("/games/new", player0="Tonight")
    store.games.import_game(game_of("7 6/7 6"))
    home = host.read("/")
    assert home.index("Tonight") < home.index("Continue") < home.index("No date, imported")
    assert 'value="Tonight" ' in host.get("/games/new").text.partition("<datalist")[0].replace(">", " ")

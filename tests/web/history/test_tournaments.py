"""A tournament is one row, and its players are not the family."""

import datetime
import io

import pytest
from pypdf import PdfReader

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.pocket.glance import glance
from scorekeeper.store.circles import Circle
from scorekeeper.sync.files import import_one
from tests.support.events import event_of
from tests.support.records import PLAYERS

DAY = datetime.date.today()
LODGE = f"""Event: Lodge night
Date: {DAY}
Stage: round robin
Team: Aces, Ann, Zed
Team: Kings, Kim, Ken
Team: Queens, Quin, Quay
Team: Jacks, Jo, Jay
Result: Aces, 510, Kings, 300
Result: Aces, 500, Queens, 200
Result: Aces, 520, Jacks, 100
Result: Kings, 505, Queens, 400
"""


@pytest.fixture
def lodge(store, start):
    """A family game that Ann lost, and then a tournament in which an Ann won three. Gives the tournament's id."""
    start("6 7/6 7", hands=1, header=f"Title: At home\nDate: {DAY}\n{PLAYERS}")
    return import_one(store, read_event(LODGE)).stored_id


@pytest.mark.parametrize("path", ["/history", "/night"])
def test_a_tournament_is_one_row(host, lodge, path):
    page = host.read(path)
    assert (page.count("Lodge night"), page.count("At home"), "Kim" in page) == (1, 1, False)
    assert f'href="/events/{lodge}"' in host.page(path).text


def test_the_printed_night_has_one_row_for_it_too(host, lodge):
    pages = PdfReader(io.BytesIO(host.page("/night.pdf").data)).pages
    text = " ".join(page.extract_text() for page in pages)
    assert (len(pages), text.count("Lodge night"), "Kim" in text) == (2, 1, False)


def test_its_games_are_a_tap_away_and_a_slip_has_no_count_of_hands(host, lodge):
    assert "1 game and 1 tournament." in host.read("/history")
    assert f'href="/history?event={lodge}"' in host.page("/history").text
    page = host.read("/history", event=lodge)
    assert (page.count("Lodge night, Round"), "At home" in page, "hand" in page) == (4, False, False)


def test_a_search_finds_the_tournament_that_somebody_played_in(host, lodge):
    assert "1 tournament found" in host.read("/history", q="kim")
    assert "2 games found" in host.read("/history", q="kim", event=lodge)
    assert "1 game found" in host.read("/history", q="dee")


def test_a_tournament_in_the_trash_still_leads_to_its_games(host, store, lodge):
    store.events.set_binned(lodge, True)
    for path in ("/history", "/night"):
        page = host.page(path).text
        assert (f"/events/{lodge}" in page, f"/history?event={lodge}" in page) == (False, True)
    assert "Deleted tournaments are under" in host.read("/history?bin")


def test_the_latest_games_and_the_one_in_play_are_the_familys(store, lodge):
    match = next(iter(store.events.load(lodge).event.at_tables.values()))
    begun = store.events.game_of(lodge, match.key)
    assert [game.title for game in store.listings.latest(True, 9)] == ["At home"]
    assert (store.listings.latest(False, 9), store.listings.in_play()) == ([], None)
    assert store.listings.in_play(of_matches=True).id == begun.id


def test_a_tournaments_ann_is_counted_apart(host, store, lodge):
    for path, family, tournament in (
        ("/players", "Ann 0–1", "Ann 3–0"),
        ("/review", "Ann 0–1", "Ann 3–0"),
        ("/players/statistics", "Won 0 of 1 game", "Won 3 of 3 games"),
    ):
        ours = host.read(path, name="ann")
        theirs = host.read(path, name="ann", circle="tournaments")
        assert (family in ours, "Zed" in ours, tournament in theirs, "Dee" in theirs) == (True, False, True, False)
    assert "1 game." in host.read("/history", player="ann")
    assert "3 games." in host.read("/history", player="ann", circle="tournaments")
    assert "In tournaments" in host.read("/players/statistics", name="zed")
    assert sorted(store.players.recent_names()) == ["Ann", "Ben", "Cal", "Dee"]


def test_a_result_from_a_slip_makes_no_average(host, lodge):
    page = host.read("/players/statistics", name="zed")
    assert ("Best partner Ann" in page, "Average " in page, "comeback" in page) == (True, False, False)


@pytest.mark.parametrize(("circle", "other"), [list(Circle), list(Circle)[::-1]])
def test_renaming_one_ann_leaves_the_other(host, store, lodge, circle, other):
    host.post("/players/rename", "/import", name="ann", new_name="Annie", circle=circle.value)
    names = {each: set(store.players.recent_names(each)) & {"Ann", "Annie"} for each in Circle}
    assert names == {circle: {"Annie"}, other: {"Ann"}}
    in_the_team = store.events.load(lodge).event.teams[0].players[0]
    assert {in_the_team} == names[Circle.TOURNAMENTS]


def test_a_tournaments_game_holds_back_the_pocket_editions_updates(store):
    event_id = store.events.create(event_of("round robin", 2), "new", "host")
    (match,) = store.events.load(event_id).event.at_tables.values()
    store.events.game_of(event_id, match.key)
    assert glance(store, "")["inPlay"]

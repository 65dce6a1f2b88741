import html
import re

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.sync.files import import_one
from tests.support.pages import Fields
from tests.support.simulated_club import play

FOUR = ["ann", "ben", "cal", "dee"]
LODGE = "Event: Lodge\nStage: round robin\nTeam: Aces, Ann, Zed\nTeam: Kings, Kim, Ken\nResult: Aces, 510, Kings, 300\n"


@pytest.fixture
def season(store):
    """Ann wins every game, and most often with Cal. Ben never wins."""
    for _ in range(4):
        for names in ("Ann, Ben, Cal, Dee", "Ann, Ben, Cal, Dee", "Ann, Ben, Dee, Cal"):
            play(store, names)


def new_game_links(page):
    return [html.unescape(link) for link in re.findall(r'href="(/games/new\?[^"]+)"', page.text)]


def seated(page):
    return re.findall(r'name="player\d"[^>]* value="([^"]*)"', page.text)


def test_nothing_leads_to_ratings_until_there_is_a_tournament(host, store, season):
    paths = ("/players", "/players/statistics?name=ann")
    for path in (*paths, "/", "/history", "/night", "/review"):
        assert "rating" not in host.page(path).text.lower()
    event = import_one(store, read_event(LODGE)).stored_id
    for path in paths:
        assert 'href="/ratings' in host.page(path).text
    assert 'href="/ratings' not in host.page("/players/statistics?name=ann&name=cal").text
    store.events.set_binned(event, True)
    assert 'href="/ratings' not in host.page("/players").text


def test_the_list_has_the_best_first_and_marks_the_new(host, store, season):
    play(store, "Cal, Eve, Dee, Ben")
    page = host.read("/ratings")
    assert re.search(r"1 Ann Won 12 of 12 1\d{3} 2 Cal", page)
    assert (page.count("still new"), bool(re.search(r"Eve Won 0 of 1 1\d{3} still new", page))) == (1, True)


def test_with_no_games_the_pages_still_open(host):
    assert "No ratings yet" in host.read("/ratings")
    assert "Somebody new" in host.read("/ratings/teams")
    assert host.get("/ratings/player?name=ann").status_code == 404


def test_each_circle_has_its_own(host, store, season):
    import_one(store, read_event(LODGE))
    assert "Kim" not in host.read("/ratings")
    page = host.page("/ratings", circle="tournaments").text
    assert ("Ben" in page, "/ratings/player?name=kim&amp;circle=tournaments" in page) == (False, True)
    assert "settles after 9 more games" in host.read("/ratings/player", name="ann", circle="tournaments")
    assert Fields(host.page("/ratings/teams", circle="tournaments")).values["circle"] == "tournaments"


def test_a_players_chart_has_a_point_for_each_game_and_is_read_aloud(host, store, season):
    rating = store.ratings.players()[0].rating
    page = host.page("/ratings/player", name="ANN").text
    assert len(re.search(r'<polyline points="([^"]+)"', page)[1].split()) == 13
    assert f"It started at 1500 and is now {rating}." in page


def test_somebody_with_only_a_forfeit_has_no_chart(host, start):
    start(header="Players: Ann, Ben, Cal, Dee\nEnd: conceded, Ben")
    assert "does not change a rating" in host.read("/ratings/player", name="ann")


def test_the_most_even_teams_put_the_best_with_the_worst(host, season):
    sides = re.findall(r"(\w+ & \w+) (\d+)% chance", host.read("/ratings/teams", name=FOUR))
    favorites = [int(percent) for _, percent in sides[::2]]
    assert {names for names, _ in sides[:2]} == {"Ann & Ben", "Cal & Dee"}
    assert (sides[4][0], len(favorites), favorites) == ("Ann & Cal", 3, sorted(favorites))


def test_a_button_seats_those_teams_whatever_the_last_table_was(host, store, season):
    play(store, "Al, Bo, Cy", "4 7 6/4 7 6", teams="solo")
    form = host.page(new_game_links(host.page("/ratings/teams", name=FOUR))[0])
    names = seated(form)
    assert {frozenset(names[::2]), frozenset(names[1::2])} == {frozenset(["Ann", "Ben"]), frozenset(["Cal", "Dee"])}
    game = host.client.post("/games/new", data=Fields(form).values).location
    table = store.games.load(game.split("/")[2]).game.table
    assert (list(table.players), len(table.teams)) == (names, 2)


def test_somebody_new_gets_an_empty_seat(host, season):
    page = host.page("/ratings/teams", name=["ann", "ben", "seat 3", "seat 4"])
    assert "rough guesses" in page.text
    assert sorted(seated(host.page(new_game_links(page)[0]))) == ["", "", "Ann", "Ben"]


@pytest.mark.parametrize("names", [FOUR[:3], [*FOUR[:3], "ANN"], [*FOUR[:3], "nobody"], [*FOUR, "seat 1"], [""]])
def test_it_takes_four_different_players(host, season, names):
    page = host.read("/ratings/teams", name=names)
    assert ("Pick four different players." in page, "chance" in page) == (True, False)


def test_names_stay_text(host, store):
    name = '<i x="1">Al & {{7*7}}'
    play(store, f"{name}, Ben, Cal, Dee")
    teams = host.page("/ratings/teams", name=[name, *FOUR[1:]])
    form = host.page(new_game_links(teams)[0])
    for page in (host.page("/ratings"), host.page("/ratings/player", name=name), teams, form):
        assert ("<i x" in page.text, name in html.unescape(page.text)) == (False, True)

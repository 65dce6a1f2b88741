import re

import pytest

from scorekeeper.web.history import ratings
from tests.support.simulated_club import FIRST_WINS

TEAMS = "/ratings/teams?name=ann&name=ben&name=cal&name=dee"


@pytest.mark.parametrize("most_here", [0, 10], ids=["in the reader", "in the request"])
def test_each_group_has_its_own_ratings_under_its_own_address(owner, person, start, monkeypatch, most_here):
    monkeypatch.setattr(ratings, "_MOST_GAMES_RATED_HERE", most_here)
    other = person()
    other.new_group()
    start(owner, FIRST_WINS, hands=1)
    start(other, FIRST_WINS, hands=1, header="Players: Ben, Ann, Dee, Cal")
    assert "1 Ann Won 1 of 1 1507" in owner.read(f"{owner.root}/ratings")
    assert "3 Ann Won 0 of 1 1493" in other.read(f"{other.root}/ratings")
    for path in ("/ratings", "/ratings/player?name=ann", TEAMS):
        assert not re.search(r'(href|action)="/(ratings|players|games)', owner.page(owner.root + path).text)


def test_a_watcher_sees_even_teams_but_no_button_to_start_a_game(owner, person, start):
    start(owner, FIRST_WINS, hands=1)
    assert "Play with these teams" in owner.read(owner.root + TEAMS)
    page = person(owner.group_links()["watch"]).read(owner.root + TEAMS)
    assert ("Most even" in page, "Play with these teams" in page) == (True, False)

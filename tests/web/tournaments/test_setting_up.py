import re
from html import unescape

import pytest

from scorekeeper.web.tournaments.setup_forms import FORMATS
from tests.support import FIXTURES
from tests.support.events import hour_in, without_what_came_later
from tests.support.pages import Fields, words


def test_twelve_teams_five_games_then_the_top_eight(hall):
    night = hall(12, start=False, format="games then knockout", rounds="5", top="8", minutes="40", final_target="500")
    plan = night.read("plan")
    assert "12 teams on 6 tables: 8 rounds and 37 games, about 4 h 15 min" in plan.replace(" .", ".")
    assert "The final is played to 500" in plan
    night.do("start")
    while not night.event.is_over:
        one, other = next(iter(night.event.at_tables.values())).teams
        night.slip(one, 300, other, 150)
    games = night.store.match_games.all(night.id).values()
    assert sorted(game.table.rules.target for game in games) == [*[250] * 36, 500]
    assert "Champions Aces" in night.read("tables")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("shape", ["pairs", "solo", "trios"])
def test_every_format_starts_for_every_size_of_team(hall, name, shape):
    night = hall(5, format=name, pools="2", rounds="3", top="4", shape=shape, tables="1", until=hour_in(90))
    assert night.phone_at(1).stored.game.table.size == {"solo": 2, "pairs": 4, "trios": 6}[shape]
    for show in ("tables", "standings", "bracket", "matches", "organise"):
        assert "Lodge night" in night.read(show)
    assert "Table 1" in night.organizer.read(f"{night.path}/tv")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"teams": "Aces"}, "at least two teams"),
        ({"teams": "Aces: Ann, Cal\nKings\n aces: Ben, Dee"}, "Line 3 of the teams: Two teams are called"),
        ({"teams": "\n".join(f"Team {number}" for number in range(129))}, "128 teams at most"),
        ({"tables": "0"}, "tables must be from 1 to 64"),
        ({"tables": "six"}, "not a whole number"),
        ({"format": "games then knockout", "top": "1"}, "must be from 2 to 128"),
        ({"format": "most wins", "until": "late"}, "not a time of day"),
        ({"rules": "gone"}, "no saved rules"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(organizer, store, fields, message):
    typed = {"name": "Lodge night", "teams": "Aces\nKings", "format": "single", "do": "save", **fields}
    page = organizer.post("/events/new", refused=422, **typed)
    assert message in words(page)
    assert (Fields(page).values["name"], typed["teams"] in page.text, store.events.listed()) == (
        "Lodge night",
        True,
        [],
    )


def test_a_form_sent_twice_makes_one_tournament(organizer, store):
    fields = {**organizer.form("/events/new"), "teams": "Aces\nKings", "format": "single", "do": "save"}
    assert len({organizer.client.post("/events/new", data=fields).location for _ in range(2)}) == 1
    assert len(store.events.listed()) == 1


def test_seeds_may_be_drawn(hall):
    orders = {tuple(hall(12, seeding="drawn").event.by_key) for _ in range(2)}
    assert (len(orders), len({frozenset(order) for order in orders})) == (2, 1)


def test_each_stage_has_its_own_rules(hall):
    night = hall(4, format="games then knockout", rounds="1", top="2")
    night.do("stages/2", do="save", kind="double elimination", top="2", rules="jokers", editing="jokers")
    night.do("stages/2", do="save", kind="double elimination", top="2", **{"rule.target": "300"})
    first = night.phone_at(1).stored.game.table
    night.slip("Aces", 250, "Queens", 0)
    night.slip("Kings", 250, "Jacks", 10)
    second = night.phone_at(1).stored.game.table
    assert (first.rules.target, first.rules.board, second.rules.target, second.rules.board) == (250, 0, 300, 4)


def test_new_rules_reach_a_game_only_until_it_begins(hall):
    night = hall()
    begun, waiting = night.phone_at(1), night.phone_at(2)
    begun.tap("3")
    night.do("stages/1", do="save", **{"rule.target": "400"})
    assert [phone.stored.game.table.rules.target for phone in (begun, waiting)] == [250, 400]


def test_the_list_of_teams_can_be_rewritten_until_the_start(hall):
    night = hall("Aces: Ann, Cal\nBooks & Crooks: Ben, Dee\nEve & Fay", start=False)
    page = night.organizer.page(f"{night.path}/teams").text
    shown = unescape(re.search(r"(?s)<textarea[^>]*>(.*)</textarea>", page)[1])
    before = night.event.teams
    night.do("teams", do="save", teams="\n".join(shown.splitlines()[::-1]))
    assert night.event.teams == before[::-1]
    night.do("start")
    assert "one at a time" in words(night.do("teams", teams="A\nB", refused=422))


def test_somebody_who_only_keeps_score_sees_one_tile(host):
    assert host.read("/").count("Tournament") == 1
    assert "New tournament" in host.read("/events")


def test_a_deleted_tournament_frees_its_games_and_can_be_put_back(hall):
    night = hall()
    phone = night.phone_at(1)
    phone.tap("3")
    night.do("delete")
    assert [phone.person.get(phone.game).status_code, night.organizer.get(night.path).status_code] == [403, 404]
    assert "Who's got next" in night.organizer.read(phone.game)
    night.organizer.post("/events/put-back", "/events", id=night.id)
    assert "Table 1" in phone.read()


def test_a_pasted_record_is_previewed_stored_and_downloaded(organizer):
    text = (FIXTURES / "event-1.event").read_text("utf-8")
    preview = organizer.post("/import", pasted=text)
    assert "Store 1 tournament" in words(preview)
    path = organizer.post("/import/store", "/import", event=Fields(preview).values["event"]).location
    assert without_what_came_later(organizer.get(f"{path}/record.event").text, text) == text
    assert "will not be stored twice" in words(organizer.post("/import", pasted=text))

"""A tournament's desk: the suggested format, sign-up, check-in and a volunteer."""

import re

import pytest

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.formats.tournament.values import write_stage
from scorekeeper.tournaments.reports.advice import suggested_stages
from scorekeeper.tournaments.reports.forecast import forecasts_for
from scorekeeper.tournaments.stages import StageKind, table_for
from tests.support.events import match_of
from tests.support.pages import Fields, words


def test_the_page_suggests_a_format_from_the_people_the_tables_and_the_hours(organizer):
    page = organizer.post("/events/new", do="suggest", people="40", tables="10", hours="6", rules="standard")
    assert "20 teams on 10 tables: 5 pools, then single elimination for the top 8. It takes about 5 h 30 min." in words(
        page
    )
    assert re.search(r'value="pools" data-redraw checked', page.text)
    assert (Fields(page).values["pools"], Fields(page).values["top"]) == ("5", "8")


@pytest.mark.parametrize(
    ("known", "cause"),
    [
        ({"hours": "4"}, "how many people"),
        ({"people": "20", "hours": "a while"}, "how many hours"),
        ({"people": "3"}, "from 4"),
    ],
)
def test_a_suggestion_asks_for_what_it_lacks(organizer, known, cause):
    assert cause in words(organizer.post("/events/new", do="suggest", refused=422, **known))


@pytest.mark.parametrize("teams", [2, 3, 5, 8, 9, 13, 20, 31, 64, 128])
def test_a_suggested_plan_fits_the_time(teams):
    for tables in {1, max(1, teams // 4), teams // 2}:
        for hours in (1, 2, 3, 4, 6, 10):
            stages = suggested_stages(table_for(Rules()), teams, tables, 60 * hours)
            plan = forecasts_for(stages, teams, tables)
            assert sum(each.minutes for each in plan) <= 60 * hours
            assert stages[0].kind == StageKind.MOST_WINS or len(plan[0].games_by_round) >= min(3, teams - 1)


def test_the_form_sets_pools_third_place_and_a_longer_final(hall):
    night = hall(12, format="pools", pools="3", top="4", third_place="y", final_best_of="3", one_final="y")
    stages = ["round robin, 3 pools", "single elimination, top 4, third place, final best of 3"]
    assert list(map(write_stage, night.event.stages)) == stages
    assert re.findall("Pool [A-Z]", night.read("standings")) == ["Pool A", "Pool B", "Pool C"]
    assert "For third place" in night.read("bracket")


def test_a_stage_in_play_keeps_its_pools_and_its_length_when_its_page_is_saved(hall):
    night = hall(8, format="pools", pools="2", best_of="3", twice="y")
    before = night.event.stages[0]
    page = night.organizer.page(f"{night.path}/stages/1")
    night.organizer.client.post(f"{night.path}/stages/1", data=Fields(page).values | {"do": "save", "minutes": "30"})
    after = night.event.stages[0]
    assert (write_stage(after), after.minutes) == (write_stage(before), 30)


def sign_up(night, phone, *players, **fields):
    return phone.post(f"{night.path}/sign-up", "/practice", player=list(players), **fields)


def test_teams_sign_themselves_up_until_the_organizer_closes_it(hall):
    night = hall("", start=False, signs_up="y", do="")
    phones = [night.holder("sign-up") for _ in range(4)]
    sign_up(night, phones[0], "Ann", "Cal", name="<b>Aces</b>")
    assert "<b>Aces</b> are signed up" in phones[0].read(f"{night.path}/team")
    assert read_event(night.organizer.get(f"{night.path}/record.event").text).event.teams == night.event.teams
    assert "already signed up" in words(sign_up(night, phones[1], "cal", "ann", refused=422))
    assert "every player's name" in words(sign_up(night, phones[1], "Ben", "", refused=422))
    for phone, players in zip(phones[1:], (("Ben", "Dee"), ("Eve", "Fay"), ("Gus", "Hal")), strict=True):
        sign_up(night, phone, *players)
    night.do("check-in", do="close")
    assert "closed" in words(sign_up(night, phones[0], "Ida", "Joe", refused=422))
    assert (list(night.event.names.values())[1:], night.event.tables) == (["Ben & Dee", "Eve & Fay", "Gus & Hal"], 2)


def test_editing_the_list_loses_no_team_that_signed_up_meanwhile_nor_a_renamed_teams_link(hall):
    night = hall("Aces: Ann, Cal\nKings", start=False, signs_up="y")
    aces = night.team("Aces")
    night.do("check-in", do="paid Aces")
    sign_up(night, night.holder("sign-up"), "Ben", "Dee")
    night.do("teams", do="save", teams="Kings\nDeuces: Ann, Cal", listed="2")
    assert list(night.event.names.values()) == ["Kings", "Deuces", "Ben & Dee"]
    assert aces.read(f"{night.path}/team").count("Deuces")
    assert "1 paid" in night.organizer.read(f"{night.path}/check-in")


@pytest.mark.parametrize("kind", ["single", "games", "round robin"])
def test_only_those_who_checked_in_are_drawn_and_a_late_one_can_still_join(hall, kind):
    night = hall(5, start=False, format=kind, rounds="2")
    for team in ("Aces", "Kings", "Tens", "Jacks"):
        night.do("check-in", do=f"here {team}")
    night.do("check-in", do="away Jacks")
    night.do("check-in", do="paid Queens")
    assert "left out: Queens and Jacks" in night.read("plan")
    night.do("start")
    assert night.event.fields[0].teams == ("Aces", "Kings", "Tens")
    assert "Not in the draw" in night.team("Queens").read(f"{night.path}/team")
    night.do("check-in", do="here Queens")
    assert any("Queens" in match.teams for match in night.event.unfinished)
    watcher = night.watcher()
    assert (
        "paid" not in (watcher.read(f"{night.path}/history") + watcher.get(f"{night.path}/record.event").text).lower()
    )


def test_a_volunteer_enters_slips_and_nothing_else(hall):
    night = hall(4)
    volunteer = night.holder("volunteer")
    slip = f"{night.path}/{night.match('Aces', 'Jacks')}"
    assert slip in volunteer.page(night.path).text
    volunteer.post(slip, score0=260, score1=100)
    assert night.store.events.history(night.id)[0].author == "volunteer"
    assert "tell the organizer" in words(volunteer.post(slip, "/practice", score0=100, score1=260, refused=422))
    for action in ("unlock", "clear", "confirm"):
        volunteer.post(slip, "/practice", do=action, refused=403)
    assert "Unlock" not in volunteer.read(slip)
    assert match_of(night.event, "Aces", "Jacks").result.winner == "Aces"


def test_a_slip_takes_all_the_games_of_a_match(hall):
    night = hall(2, best_of="3")
    night.do(night.match("Aces", "Kings"), score0=100, score1=260, game2score0=90, game2score1=255)
    assert "Beat Aces in the final, 2 games to 0" in night.read("tables")
    night.go_ahead(night.undo())
    assert [match.result for match in night.event.in_order] == [None]
    assert not night.store.listings.has_a_finished_game()


def test_a_table_plays_the_next_game_of_its_match_on_the_same_phone(hall):
    night = hall(2, best_of="3")
    phone = night.phone_at(1)
    phone.win()
    phone.agree(0, 1)
    assert "Aces lead 1–0" in phone.read()
    assert "Keep score for Aces vs Kings" in phone.read()


def test_somebody_who_only_keeps_score_at_home_sees_nothing_of_it(organizer, start):
    game = start("7 6/7 6", "9 4/9 4", header="Players: Ann, Ben, Cal, Dee\nRule: target = 150")
    for page in ("/", "/games/new", game, "/history", "/players", "/players/statistics?name=Ann"):
        assert not re.search("club|league|season|rating", organizer.read(page), re.IGNORECASE)


def test_the_estimate_follows_the_choices_and_says_when_they_do_not_fit(organizer):
    answers = {"people": "40", "tables": "10", "hours": "6", "format": "pools", "pools": "5", "top": "8"}
    assert "more than" not in words(organizer.post("/events/new", do="refresh", **answers))
    longer = words(organizer.post("/events/new", do="refresh", final_best_of="3", **answers))
    assert "7 h 20 min. That is more than your 6 hours" in longer


def test_the_plan_says_who_comes_out_of_the_pools(hall):
    night = hall(10, start=False, format="pools", pools="5", top="8")
    assert "The 5 pool winners and the 3 best runners-up" in night.read("plan")


def test_a_team_that_never_came_has_no_place_and_is_not_counted(hall):
    night = hall(3, start=False)
    night.do("check-in", do="here Aces")
    night.do("check-in", do="here Kings")
    night.do("start")
    night.slip("Aces", 260, "Kings", 100)
    assert "Did not play" in night.team("Queens").read(f"{night.path}/team")
    assert "2 teams" in night.organizer.read("/events")


def test_a_volunteer_is_shown_what_was_saved(hall):
    night = hall(4)
    volunteer = night.holder("volunteer")
    saved = volunteer.post(f"{night.path}/{night.match('Aces', 'Jacks')}", score0=260, score1=100)
    assert "Saved: Aces beat Jacks, 260 to 100" in words(volunteer.get(saved.location))


def test_the_tables_name_the_teams_that_have_no_game_now(hall):
    assert "No game right now: Aces and Kings" in hall(6, format="pools", pools="2").read("tables")

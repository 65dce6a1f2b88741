"""A club night and its season, as the organizer and the players meet them."""

import re

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store.circles import Circle
from scorekeeper.store.summaries import PLAYER
from scorekeeper.tournaments.reports.whereabouts import whereabouts
from tests.support.events import PEOPLE
from tests.support.pages import Fields, words
from tests.support.paper import text_of

FORM = "/events/club-night"


def on_the_way(night):
    return {name: where.text for name, where in whereabouts(night.event).items()}


def play_a_round(night, favorite="Ann"):
    for match in night.event.unfinished:
        scores = (120, 260) if favorite in match.entrants[2:] else (260, 120)
        night.do(f"matches/{match.key}", score0=scores[0], score1=scores[1])


def play_to_the_end(night, favorite="Ann"):
    while night.event.unfinished:
        play_a_round(night, favorite)
    return night


def test_thirteen_people_start_at_once_and_each_is_told_where_to_sit(club):
    night = club(13)
    assert (night.event.tables, len(night.event.at_tables)) == (3, 3)
    phone = night.watcher()
    told = [phone.read(night.path, team=name) for name in PEOPLE]
    assert sum(bool(re.search(r"Table \d, with \w+, vs \w+ & \w+", text)) for text in told) == 12
    tv = phone.read(f"{night.path}/tv")
    assert all(name in tv.partition("Standings")[0] for name in PEOPLE)
    assert "Sitting out:" in tv


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"ends": "target", "target": "300"}, (300, None, None)),
        ({"ends": "hands", "hands": "4"}, (None, 4, None)),
        ({"ends": "minutes", "minutes": "25"}, (None, None, 25)),
    ],
)
def test_a_round_ends_at_a_score_after_some_hands_or_on_the_clock(club, fields, expected):
    stage = club(4, **fields).event.stage
    assert (stage.table.rules.target, stage.table.rules.hands, stage.minutes) == expected


def test_a_table_keeps_score_on_a_phone_and_all_four_are_told_where_to_go(club, store):
    night = club(4, rules="casual")
    phone = night.phone_at(1)
    winners = set(phone.stored.game.table.players[::2])
    phone.win()
    phone.agree(0, 1)
    assert set(night.event.in_order[0].result.winner.split()) == winners
    assert phone.read().count("Table 1, with") == 4
    assert {record.name for record in store.careers.ranking(PLAYER) if record.won} == winners
    assert not store.careers.ranking(PLAYER, Circle.TOURNAMENTS)
    assert not store.listings.latest(True, 9)


def test_a_slip_can_name_a_pair_as_the_winner_or_as_absent(club):
    night = club(8)
    one, other = night.event.unfinished
    as_a_browser_sends = [side.replace("\n", "\r\n") for side in (one.teams[1], other.teams[0])]
    night.do(f"matches/{one.key}", score0=260, score1=120, winner=as_a_browser_sends[0])
    night.do(f"matches/{other.key}", absent=as_a_browser_sends[1])
    assert [match.result.winner for match in night.event.in_order[:2]] == [one.teams[1], other.teams[1]]


def test_a_latecomer_moves_nobody_unless_the_organizer_says_the_round_has_not_started(club):
    night = club(9)
    play_a_round(night)
    before = on_the_way(night)
    question = night.do("players", do="add", name="Zed")
    assert "Has round 2 started?" in words(question)
    assert "Zed" not in night.event.by_key
    night.go_ahead(question, 1)
    assert on_the_way(night) == before | {"Zed": "Round 3 starts when every table is done"}
    night.undo()
    night.go_ahead(night.do("players", do="add", name="Zed"), 0)
    assert on_the_way(night)["Zed"].startswith("Table")
    assert night.event.unfinished[0].place.round == 2


def test_once_a_phone_has_a_bid_a_latecomer_waits_and_nobody_is_asked(club):
    night = club(9)
    night.phone_at(1).tap("4")
    before = night.playing()
    assert night.do("players", do="add", name="Zed").status_code == 303
    assert night.playing() == before
    play_a_round(night)
    assert on_the_way(night)["Zed"].startswith("Table")


def test_a_leaver_may_finish_their_game_and_it_counts(club):
    night = club(8)
    night.go_ahead(night.do("players", leaves="Ann"), 1)
    assert on_the_way(night)["Ann"].startswith("Table")
    play_a_round(night)
    assert on_the_way(night)["Ann"] == "Left"
    assert re.search(r"Ann 1–0", night.read("standings"))
    night.go_ahead(night.do("players", back="Ann"), 0)
    assert on_the_way(night)["Ann"].startswith("Table")


def test_next_week_starts_from_this_one_with_its_regulars_to_tick(club, organizer):
    first = club(6, ends="hands", hands="5", rounds="2", rules="casual", together="Ann & Ben", name="Tuesdays")
    page = organizer.page(FORM)
    assert re.findall(r'name="came" value="(\w+)"', page.text) == PEOPLE[:6]
    answers = Fields(page).values | {"came": ["Ann", "Ben", "Cal"], "guests": "1. Zed\n2. Yul", "ends": "hands"}
    location = organizer.client.post(FORM, data=answers | {"rules": "last time's", "together": "Ann & Ben"}).location
    second = first.store.events.load(location.split("/")[2]).event
    assert (second.stages, second.name) == (first.event.stages, "Tuesdays")
    assert (sorted(second.by_key), len(second.couples)) == (["Ann", "Ben", "Cal", "Yul", "Zed"], 1)
    assert ">\r\nAnn &amp; Ben<" in page.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guests": "Ann\nBen\nCal"}, "at least four"),
        ({"guests": "Ann\nBen\nCal\nann"}, "Add an initial"),
        ({"rounds": "99"}, "from 1 to 50"),
        ({"together": "Ann"}, "not two names"),
        ({"season": "+"}, "Give the season a name"),
    ],
)
def test_a_mistake_in_the_form_is_named_and_the_names_are_kept(organizer, store, fields, cause):
    typed = {"guests": "Ann\nBen\nCal\nDee", "rounds": "3", "ends": "target", "target": "250", "rules": "standard"}
    response = organizer.post(FORM, refused=422, **typed | fields)
    assert cause in words(response)
    assert "Ben\nCal" in response.text
    assert not store.events.listed()


def test_one_more_round_can_follow_the_last(club):
    night = play_to_the_end(club(5, rounds="2"))
    assert "of the night" in night.read("tables")
    night.do("another-round")
    assert night.event.unfinished[0].place.round == 3


def test_the_chart_and_the_cards_give_every_round(club):
    night = club(13, rounds="13")
    chart = text_of(night.organizer.get(f"{night.path}/rotation.pdf").data)
    assert [len(re.findall(rf"\b{name}\b", chart)) for name in PEOPLE] == [13] * 13
    cards = text_of(night.organizer.get(f"{night.path}/tally-cards.pdf").data)
    assert cards.count("Sit this one out") == 13


def test_a_new_name_reaches_the_games_and_the_standings(club, store):
    night = club(4)
    play_a_round(night)
    night.do("teams/one?team=Ann", team="Ann", name="Annie")
    assert "Annie" in night.read("standings")
    assert [record.name for record in store.careers.ranking(PLAYER) if record.who.startswith("ann")] == ["Annie"]
    assert [game.players.count("Annie") for game in store.listings.latest(True, 9, of_matches=True)] == [1]


def table_of(organizer, name="Winter"):
    rows = re.findall(r"<summary>(.*?)</summary>", organizer.page("/season", name=name).text, re.DOTALL)
    return [" ".join(re.sub("<[^>]+>", " ", row).split()) for row in rows if "place" in row]


@pytest.fixture
def season(club):
    settings = {"season": "+", "season_name": "Winter", "best": "2", "least": "2", "worth": "wins"}
    nights = [play_to_the_end(club(4, **settings))]
    nights.append(play_to_the_end(club(4, season="winter"), "Ben"))
    nights.append(play_to_the_end(club("Ann\nBen\nCal\nZed", season="winter"), "Zed"))
    return nights


def test_a_season_counts_the_best_nights_of_those_who_came_often_enough(season, club, organizer):
    club(4, season="winter")
    assert table_of(organizer) == [
        *("1 Ann 3 nights 4", "1 Ben 3 nights 4", "3 Cal 3 nights 2", "3 Dee 2 nights 2"),
        "– Zed 1 night, 1 more to qualify 3",
    ]
    text = organizer.read("/season", name="Winter")
    assert (text.count("not counted 1"), text.count("Not finished")) == (3, 1)
    assert "(1)" in text_of(organizer.get("/season.pdf?name=Winter").data)
    assert "Zed" in season[0].watcher().read(f"{season[0].path}/season")


def test_a_seasons_table_follows_a_correction_the_trash_and_its_settings(season, organizer):
    season[2].do("delete")
    assert len(table_of(organizer)) == 4
    organizer.post("/season", "/season?name=Winter", name="Winter", season_name="Fall", best="1", worth="places")
    assert table_of(organizer, "Fall")[0] == "1 Ann 2 nights 4"
    match = season[0].event.in_order[0]
    season[0].go_ahead(season[0].do(f"matches/{match.key}", do="clear"))
    assert table_of(organizer, "Fall")[0] == "1 Ben 1 night 4"


def test_merging_two_players_merges_their_seasons(season, organizer, store):
    store.players.rename("zed", "Dee")
    assert "Dee 3 nights 4" in " ".join(table_of(organizer))
    assert "Zed" not in organizer.read(FORM)


def test_a_night_and_its_season_survive_export_and_import(season, organizer, store):
    record = organizer.get(f"{season[0].path}/record.event").text
    assert "Season: Winter, best 2, at least 2, by wins" in record
    assert read_event(record).event == season[0].event
    answer = organizer.post("/import", pasted=record)
    assert "already" in words(answer)


def test_the_next_night_of_the_same_name_keeps_the_codes_and_the_phones(club, store):
    first = play_to_the_end(club(4, name="Tuesdays"))
    phone, watcher, tokens = first.holder("1"), first.watcher(), store.event_links.of_event(first.id)
    mark = watcher.get(f"{first.path}/version").json["mark"]
    stranger = club(4, name="Church night")
    second = club(8, name="tuesdays")
    assert store.event_links.of_event(second.id) == tokens
    assert watcher.get(f"{first.path}/version").json["mark"] != mark
    assert f'href="{second.path}/tv" data-follow' in watcher.page(f"{first.path}/tv").text
    assert f'href="{second.path}"' in watcher.page(first.path).text
    assert phone.get(f"/join/{tokens[1]}").location == f"{second.path}/tables/1"
    assert [watcher.get(night.path).status_code for night in (first, second, stranger)] == [200, 200, 403]
    first.do("delete")
    assert watcher.get(second.path).status_code == 200
    second.do("share", table="0")
    assert watcher.get(second.path).status_code == 403


def test_a_season_ends_with_its_champions_and_the_next_night_is_in_the_next_one(season, club, organizer):
    organizer.post("/season", "/season?name=Winter", name="Winter", do="end", next="Spring")
    assert "Champions Ann and Ben" in organizer.read("/season", name="Winter")
    assert re.search(r'selected value="spring"', organizer.page(FORM).text)
    spring = club(4, season="spring").event.season
    assert (spring.name, spring.best, spring.least, spring.next) == ("Spring", 2, 2, "")
    record = organizer.get(f"{season[0].path}/record.event").text
    assert read_event(record).event.season.next == "Spring"


def test_last_times_players_are_checked_in_one_tap(club, organizer):
    club(6)
    club("Ann\nBen\nCal\nZed")
    page = organizer.post(FORM, do="last time").text
    assert re.findall(r'name="came" value="(\w+)" checked', page) == ["Ann", "Ben", "Cal", "Zed"]


def test_nobody_has_a_place_before_they_have_played(club):
    night = club(5)
    assert " of 5" not in night.watcher().read(night.path, team="Ann")


def test_the_question_says_who_would_sit_out(club):
    night = club(8)
    question = night.do("players", do="add", name="Zed")
    night.go_ahead(question)
    (out,) = (name for name, where in on_the_way(night).items() if where.startswith("Sitting"))
    assert f"{out} would sit out" in words(question)


def test_whoever_takes_a_leavers_seat_plays_on_from_the_same_score(club):
    night = club(5, rules="casual")
    phone = night.phone_at(1)
    phone.tap("6", "1", "7", "1", "13")
    leaver, totals = phone.stored.game.table.players[1], phone.stored.sheet.totals
    (sitter,) = (name for name, where in on_the_way(night).items() if where.startswith("Sitting"))
    question = night.do("players", leaves=leaver)
    assert f"{sitter} takes the seat at table 1, and plays on from the same score" in words(question)
    night.go_ahead(question, 1)
    carried = night.phone_at(1)
    assert (carried.stored.sheet.totals, carried.stored.sheet.table.players[1]) == (totals, sitter)
    carried.tap("1", "7", "1", "6", "13")
    carried.agree(0, 1)
    assert re.search(rf"{sitter} 0–1.* 5 {leaver} 0–0", night.read("standings"))


def test_a_couple_with_the_same_results_shares_the_night(club):
    night = play_to_the_end(club(4, together="Ann & Ben"))
    assert re.search("Winners of the night (Ann and Ben|Ben and Ann) .* 3rd (Cal|Dee) 3rd", night.read("tables"))
    assert re.findall(r"(\d) \w+ \d–\d", night.read("standings")) == ["1", "1", "3", "3"]
    assert sorted(on_the_way(night).values()) == [*["Finished 3rd"] * 2, *["Winner of the night!"] * 2]
    assert "Start the next club night" in night.organizer.read("/")


def test_a_round_whose_clock_runs_has_started(club):
    night = club(5, ends="minutes", minutes="20")
    night.do("clock", do="start", minutes="20")
    assert night.do("players", do="add", name="Zed").status_code == 303


def test_a_season_can_end_with_none_to_follow(season, organizer):
    organizer.post("/season", "/season?name=Winter", name="Winter", do="end")
    assert "Champions" in text_of(organizer.get("/season.pdf?name=Winter").data)
    assert re.search(r'selected value=""', organizer.page(FORM).text)
    assert read_event(organizer.get(f"{season[0].path}/record.event").text).event.season.is_over

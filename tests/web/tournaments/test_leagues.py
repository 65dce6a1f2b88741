"""A league, as its organizer and its teams meet it."""

import datetime
import io
import re
import uuid

import icalendar
import pytest

from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.local_time import local_today
from scorekeeper.tournaments.reports.dates import short_date
from scorekeeper.tournaments.schedule import appointments
from tests.support.events import match_of, view_of
from tests.support.pages import Fields, words
from tests.support.paper import text_of
from tests.support.records import game_of

THREE_GAMES = {
    "score0": 262,
    "score1": 140,
    "game2score0": 90,
    "game2score1": 255,
    "game3score0": 300,
    "game3score1": 20,
}
ELSEWHERE = write_record(game_of("3 7/3 10", "3 9/3 10", "3 9/3 10", header="Players: Al, Bo, Cy, Di\nRules: casual"))


def in_days(days):
    return local_today() + datetime.timedelta(days=days)


@pytest.fixture
def league(hall):
    def made(teams=4, day=3, **fields):
        fields = {"day": str(in_days(day)), "hour": "19:00", "venue": "The Lodge", "every": "7", **fields}
        return hall(teams, form="/events/new-league", **fields)

    return made


def days_of(league):
    return {match.teams: appointments(league.event)[match.key].day for match in league.event.in_order}


def days_of_all(league):
    return [appointment.day for appointment in appointments(league.event).values()]


def send(league, team, one, other, **fields):
    path = f"{league.path}/team/{league.match(one, other)}"
    return team.post(path, "/practice", nonce=uuid.uuid4().hex, **fields)


def confirm(league, team, **fields):
    page = team.page(f"{league.path}/team")
    action = re.search(r'<form class="stack" method="post" action="([^"]+)"', page.text)[1]
    return team.client.post(action, data=Fields(page).values | {"do": "confirm"} | fields)


def test_each_round_is_a_week_on_and_no_match_has_a_table(league):
    made = league(4, twice="y")
    assert sorted(set(days_of_all(made))) == [in_days(3 + 7 * week) for week in range(6)]
    assert not made.event.at_tables
    assert "Week 1 · 7:00 pm · The Lodge" in made.watcher().read(made.path).replace("PM", "pm")
    assert "Week 6" in text_of(made.organizer.get(f"{made.path}/schedule.pdf").data)


def test_a_match_is_overdue_once_its_day_has_passed_until_it_is_moved(league):
    made = league(4, day=-7)
    assert made.read("tables").count("was due") == 2
    aces = made.team("Aces")
    assert "Overdue" in aces.read(f"{made.path}/team")
    move = f"{made.path}/{made.match('Aces', 'Jacks')}/move"
    aces.post(move, day=str(in_days(1)), hour="20:30", venue="Ann's, upstairs", others="later")
    assert made.read("tables").count("was due") == 1
    assert sorted(days_of(made).values()) == [in_days(days) for days in (-7, 0, 0, 1, 7, 7)]
    assert read_event(made.organizer.get(f"{made.path}/record.event").text).event == made.event


def test_the_organizer_puts_a_week_and_all_after_it_off(league):
    made = league(4)
    second = made.event.unfinished[2]
    made.organizer.post(f"{made.path}/matches/{second.key}/move", day=str(in_days(17)), others="later")
    assert sorted(days_of(made).values()) == [in_days(days) for days in (3, 3, 17, 17, 24, 24)]


def test_playoffs_begin_a_week_after_the_last_match(league):
    made = league(3, top="2")
    for one, other in (("Aces", "Kings"), ("Aces", "Queens"), ("Kings", "Queens")):
        made.slip(one, 260, other, 100)
    assert appointments(made.event)[made.event.unfinished[0].key].day == in_days(24)


def test_a_typed_league_takes_its_matches_in_any_order():
    view = view_of("round robin\nEvery: 1 week\nDate: 2027-01-07", 4, "Result: Kings, 350, Aces, 100")
    assert view["standings"][0]["team"] == "Kings"


def test_one_team_types_a_whole_match_and_only_the_other_can_confirm_it(league):
    made = league(4, best_of="3")
    aces, jacks = made.team("Aces"), made.team("Jacks")
    send(made, aces, "Aces", "Jacks", **THREE_GAMES)
    assert not any(match.result for match in made.event.in_order)
    assert "Waiting for Jacks to confirm" in aces.read(f"{made.path}/team")
    seen = Fields(jacks.page(f"{made.path}/team")).values["report"]
    assert "for Jacks to confirm" in words(send(made, aces, "Aces", "Jacks", do="confirm", report=seen, refused=422))
    assert confirm(made, jacks).status_code == 303
    assert re.search(r"1 Aces 1–0 \+237 652", made.read("standings"))
    assert "Aces won 2 games and Jacks 1: 262 to 140, 90 to 255 and 300 to 20" in jacks.read(f"{made.path}/team")
    assert len(made.store.match_games.ids(made.id)) == 3


def test_scores_that_changed_since_they_were_shown_are_not_confirmed(league):
    made = league()
    aces, jacks = made.team("Aces"), made.team("Jacks")
    send(made, aces, "Aces", "Jacks", score0=260, score1=200)
    seen = Fields(jacks.page(f"{made.path}/team")).values["report"]
    send(made, aces, "Aces", "Jacks", score0=260, score1=20)
    assert "just changed" in words(confirm(made, jacks, report=seen))
    assert match_of(made.event, "Aces", "Jacks").result is None


def test_other_scores_go_back_to_the_first_team_and_the_same_scores_settle_it(league):
    made = league()
    aces, jacks = made.team("Aces"), made.team("Jacks")
    send(made, aces, "Aces", "Jacks", score0=260, score1=200)
    send(made, jacks, "Aces", "Jacks", score0=260, score1=220)
    assert "Aces 260 won Jacks 220 was 200" in aces.read(f"{made.path}/team")
    send(made, aces, "Aces", "Jacks", score0=260, score1=220)
    assert match_of(made.event, "Aces", "Jacks").result.scores == (260, 220)
    assert "already has its result" in words(send(made, jacks, "Aces", "Jacks", score0=20, score1=260, refused=422))


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"score0": 2, "score1": 1}, 200, "Not saved yet"),
        (THREE_GAMES | {"game2score1": ""}, 422, "both scores of each game"),
        (THREE_GAMES | {"game2score0": 260}, 422, "decided before game 3"),
    ],
)
def test_scores_that_cannot_be_right_are_not_sent(league, fields, status, cause):
    made = league(best_of="3")
    assert cause in words(send(made, made.team("Aces"), "Aces", "Jacks", refused=status, **fields))
    assert not any(match.report for match in made.event.in_order)


def test_a_team_keeps_score_and_cannot_agree_for_the_other(league):
    made = league(best_of="3")
    aces, jacks = (made.phone_of(team, "Aces", "Jacks") for team in ("Aces", "Jacks"))
    aces.win()
    assert re.findall("Agree for (\\w+)", aces.read()) == ["Aces"]
    aces.agree(0)
    aces.agree(1, refused=403)
    assert "See the result and agree" in jacks.person.read(f"{made.path}/team")
    jacks.agree(1)
    assert "Aces lead 1–0 Play the next game" in jacks.read()
    assert made.team("Kings").post(f"{aces.game}/tap", "/practice", key="undo", refused=403)


def test_in_a_hall_the_organizer_can_make_each_team_agree_from_its_own_link(hall):
    night = hall(2)
    night.do("agreeing", by="team")
    table = night.phone_at(1)
    table.win()
    table.agree(0, refused=403)
    night.phone_of("Aces", "Aces", "Kings").agree(0)
    night.phone_of("Kings", "Aces", "Kings").agree(1)
    assert night.event.is_over


def test_a_game_from_elsewhere_becomes_the_matchs_once_the_other_team_confirms(league):
    made = league()
    jacks = made.team("Jacks")
    path = f"{made.path}/{made.match('Aces', 'Jacks')}/import"
    preview = jacks.post(path, file=(io.BytesIO(ELSEWHERE.encode("utf-16")), "game.spades"))
    assert "Bo & Di won, 255 to 90" in words(preview)
    first = re.search(r'value="(\w+)"><b>Jacks won', preview.text)[1]
    jacks.post(path, record=ELSEWHERE, first=first)
    confirm(made, made.team("Aces"))
    match = match_of(made.event, "Aces", "Jacks")
    game = made.store.match_games.of_match(made.id, match.key)
    assert (match.result.winner, match.result.scores, len(game.game.hands)) == ("Jacks", (90, 255), 3)
    assert len(made.store.listings.all_ids()) == 1
    again = f"{made.path}/{made.match('Kings', 'Jacks')}/import"
    assert "another match" in words(jacks.post(again, record=ELSEWHERE, first="Kings", refused=422))


def test_the_organizer_takes_a_game_that_is_already_here_and_it_counts_once(league, store):
    made = league()
    game_id, _ = store.games.import_game(
        game_of("7 3/10 3", "9 3/10 3", "9 3/10 3", header="Players: A, B, C, D\nRules: casual")
    )
    path = f"{made.path}/{made.match('Aces', 'Jacks')}/import"
    made.organizer.post(path, stored=game_id, first="Jacks")
    match = match_of(made.event, "Aces", "Jacks")
    assert (match.result.winner, store.listings.all_ids()) == ("Jacks", [game_id])
    assert store.match_games.ids(made.id) == {match.key: game_id}


@pytest.mark.parametrize(("record", "cause"), [("", "Choose the game"), ("Players: A, B, C, D", "no winner yet")])
def test_what_is_no_finished_game_is_refused(league, record, cause):
    made = league()
    path = f"{made.path}/{made.match('Aces', 'Jacks')}/import"
    assert cause in words(made.team("Aces").post(path, record=record, refused=422))


def feed_of(made, team):
    return re.search(r'id="calendar">\w+://[^/]+([^<]+)', team.page(f"{made.path}/team").text)[1]


def test_a_teams_calendar_needs_no_cookie_and_follows_a_move(league, person):
    made = league('"A;ces, Inc\\n"\nKings\nQueens\nJacks')
    name = made.event.teams[0].name
    feed = feed_of(made, made.team(name))

    def entries():
        return icalendar.Calendar.from_ical(person().get(feed).data).walk("VEVENT")

    before = entries()
    assert [str(entry["summary"]) for entry in before] == [
        f"Spades: {name} vs {each}" for each in ("Jacks", "Queens", "Kings")
    ]
    start = datetime.datetime.combine(in_days(3), datetime.time(19)).astimezone()
    assert (before[0]["dtstart"].dt, before[0]["location"]) == (start, "The Lodge")
    made.organizer.post(f"{made.path}/{made.match(name, 'Jacks')}/move", day=str(in_days(5)))
    assert (entries()[0]["uid"], entries()[0]["dtstart"].dt) == (before[0]["uid"], in_days(5))


def test_a_calendars_address_opens_nothing_else_and_dies_with_the_teams_link(league, person):
    made = league()
    aces, kings = made.team("Aces"), made.team("Kings")
    feed = feed_of(made, aces)
    assert person().get(feed.replace("/calendars/", "/join/").removesuffix(".ics")).status_code == 403
    made.do("share", table="team Aces")
    assert [each.get(f"{made.path}/team").status_code for each in (aces, kings)] == [403, 200]
    assert person().get(feed).status_code == 403


def test_a_game_has_its_matchs_date_unless_it_was_played_early(league, store):
    made = league(day=-3)
    made.slip("Aces", 260, "Jacks", 100)
    made.slip("Aces", 260, "Kings", 100)
    assert sorted(game.date for game in store.match_games.all(made.id).values()) == [in_days(-3), in_days(0)]


def test_an_objection_starts_from_the_scores_that_were_sent_and_shows_what_it_changed(league):
    made = league(best_of="3")
    aces, jacks = made.team("Aces"), made.team("Jacks")
    send(made, aces, "Aces", "Jacks", **THREE_GAMES)
    boxes = Fields(jacks.page(f"{made.path}/team/{made.match('Aces', 'Jacks')}", fix=1)).values
    assert {name: int(boxes[name]) for name in THREE_GAMES} == THREE_GAMES
    send(made, jacks, "Aces", "Jacks", **THREE_GAMES | {"score1": 240})
    told = aces.read(f"{made.path}/team")
    assert ("Jacks changed the scores that Aces sent" in told, "240 was 140" in told, told.count(" was ")) == (
        True,
        True,
        1,
    )


def test_a_team_brings_in_a_stored_game_only_if_it_kept_its_score(league, store):
    made = league()
    game_id, _ = store.games.import_game(read_game(ELSEWHERE).game)
    record = write_record(store.games.load(game_id).game)
    jacks = made.team("Jacks")
    path = f"{made.path}/{made.match('Aces', 'Jacks')}/import"
    assert "ask the organizer" in words(jacks.post(path, record=record, refused=422))
    jacks.post(path, stored=game_id, first="Aces", refused=422)
    jacks.get(f"/join/{store.links.of_game(game_id)['keep']}")
    assert "Al & Cy vs Bo & Di" in jacks.read(path)
    jacks.post(path, stored=game_id, first="Aces")
    assert list(store.match_games.ids(made.id).values()) == [game_id]


def test_the_other_team_sees_that_a_match_was_moved(league):
    made = league()
    made.team("Aces").post(f"{made.path}/{made.match('Aces', 'Jacks')}/move", day=str(in_days(4)))
    assert "Moved" in made.team("Jacks").read(f"{made.path}/team")
    assert "Aces moved Aces vs Jacks" in made.organizer.read(f"{made.path}/history")


def test_the_organizer_can_side_with_either_team(league):
    made = league()
    send(made, made.team("Aces"), "Aces", "Jacks", score0=260, score1=200)
    send(made, made.team("Jacks"), "Aces", "Jacks", score0=260, score1=220)
    page = made.organizer.page(f"{made.path}/{made.match('Aces', 'Jacks')}")
    assert "Go with Jacks Go with Aces" in words(page)
    made.do(made.match("Aces", "Jacks"), do="confirm", report=Fields(page).values["report"], earlier="yes")
    assert match_of(made.event, "Aces", "Jacks").result.scores == (260, 200)


def test_the_schedule_says_when_the_playoffs_begin(league):
    assert f"The playoffs begin {short_date(in_days(24))}" in league(4, top="2").read("tables")


def test_a_team_cannot_replace_the_hands_that_were_kept_for_its_match(league):
    made = league()
    made.phone_of("Aces", "Aces", "Jacks").tap("6", "1", "7", "1", "13")
    jacks = made.team("Jacks")
    send(made, jacks, "Aces", "Jacks", score0=100, score1=260)
    path = f"{made.path}/{made.match('Aces', 'Jacks')}/import"
    assert "Ask the organizer" in words(jacks.post(path, record=ELSEWHERE, first="Aces", refused=422))

"""A tournament's record or backup, where the tournament is stored already."""

import random
from dataclasses import replace

import pytest

from scorekeeper.formats.tournament.reader import read_event
from scorekeeper.store.database.folder import Reason
from scorekeeper.sync.files import arrival_of
from scorekeeper.tournaments import results
from scorekeeper.tournaments.log import PatchKind
from scorekeeper.tournaments.match import NEITHER_SHOWED
from tests.support.events import CLUB_FORMATS, FORMATS, event_of, match_of, night, record_of

HAND = "4 3 3 3/7 6"


@pytest.fixture(params=["record", "backup"])
def send(request, here, there):
    """Takes a tournament from here to there."""

    def send(event_id, *options):
        if request.param == "backup":
            return there.take(here, *options)
        return " ".join(there.take_file(here.event_record(event_id), *options)["warnings"])

    return send


@pytest.fixture
def event(here, send):
    """Has one result, and is on both devices."""
    event_id = here.events.create(event_of("single elimination", 4), "new", "host")
    here.win(event_id, "Aces", "Jacks")
    send(event_id)
    return event_id


def only_event(device):
    (listed,) = device.events.listed()
    return listed.id


def check_alike(here, there):
    assert there.event_record(only_event(there)) == here.event_record(only_event(here))
    assert len(there.stored()) == len(here.stored())


def rename(event):
    return event.with_team(replace(event.by_key["Aces"], name="Aces High"))


@pytest.mark.parametrize("what", ["a score", "a name"])
def test_a_correction_makes_no_second_tournament(here, there, event, send, what):
    there.change(only_event(there), lambda each: replace(each, tables=3))
    if what == "a score":
        here.win(event, "Aces", "Jacks", (310, 200))
    else:
        here.change(event, rename)
    warning = send(event)
    assert (len(there.events.listed()), len(there.stored())) == (1, 1)
    assert "--replace" in warning
    send(event, "--replace")
    check_alike(here, there)


def test_each_difference_is_told_once_in_words_and_disagreements_come_first(here, there, event):
    there.game_at(only_event(there), 2)
    here.win(event, "Jacks", "Aces", (310, 200))
    here.win(event, "Kings", "Queens", (320, 100))
    here.change(event, lambda each: replace(each, tables=3))
    stored, arriving = arrival_of(there, read_event(here.event_record(event))).summaries()
    assert stored.only_here == ["Semifinal: Aces beat Jacks, 300 to 200", "Tables: 2"]
    assert arriving.only_here == [
        "Semifinal: Jacks beat Aces, 310 to 200",
        "Tables: 3",
        "Semifinal: Kings beat Queens, 320 to 100",
    ]


def test_a_match_that_is_under_way_in_both_copies_shows_both_scores(here, there, event):
    there.play(there.game_at(only_event(there), 2), HAND)
    here.play(here.game_at(event, 2), "3 3 3 3/6 7")
    copies = arrival_of(there, read_event(here.event_record(event))).summaries()
    assert [copy.only_here for copy in copies] == [
        ["Kings 70, Queens 60, after 1 hand"],
        ["Kings 60, Queens 61, after 1 hand"],
    ]


def test_a_no_show_is_news(here, there, event, send):
    here.change(event, lambda each: results.with_result(each, match_of(each, "Kings", "Queens"), NEITHER_SHOWED))
    send(event)
    check_alike(here, there)


def test_more_hands_are_news(here, there, event, send):
    for _ in range(2):
        here.play(here.game_at(event, 2), HAND)
        send(event)
        check_alike(here, there)


@pytest.mark.parametrize("change", [rename, lambda each: replace(each, tables=3)])
def test_a_replaced_tournaments_table_keeps_its_later_hands_and_its_phone(here, there, event, send, change):
    here.change(event, lambda each: each.with_team(replace(each.by_key["Kings"], name="Lions")))
    here.play(here.game_at(event, 2), HAND)
    send(event, "--replace")
    table = there.play(there.game_at(only_event(there), 2), HAND, HAND)
    here.change(event, change)
    here.change(event, lambda each: each.with_team(replace(each.by_key["Kings"], name="Tigers")))
    send(event, "--replace")
    game = there.games.load(table).game
    assert (there.game_at(only_event(there), 2), len(game.hands)) == (table, 3)
    assert "Tigers" in game.table.team_names


def test_a_slip_from_elsewhere_decides_a_match_without_losing_its_hands(here, there, event, send):
    table = there.play(there.game_at(only_event(there), 2), HAND, HAND)
    here.win(event, "Queens", "Kings")
    send(event, "--replace")
    sheet = there.games.load(table).sheet
    assert (sheet.table.labels[sheet.outcome.winner], sheet.game.hand(2).took[:2]) == ("Queens", (7, 6))


def test_a_later_result_does_not_roll_another_table_back(here, there):
    event = here.events.create(event_of("single elimination", 4), "new", "host")
    here.play(here.game_at(event, 2), HAND)
    copy = there.take_file(here.event_record(event))["event"]
    table = there.play(there.game_at(copy, 2), HAND, HAND)
    here.win(event, "Aces", "Jacks")
    there.take_file(here.event_record(event))
    assert (there.game_at(copy, 2), len(there.games.load(table).game.hands)) == (table, 3)


def test_a_replaced_tournament_can_be_undone_and_was_backed_up(here, there, event, send):
    copy = only_event(there)
    there.win(copy, "Kings", "Queens")
    before = there.events.load(copy).event
    here.change(event, rename)
    send(event, "--replace")
    there.change(copy, lambda _: there.events.load(copy).log.undone(), PatchKind.UNDO)
    assert (there.events.load(copy).event, len(there.stored())) == (before, 2)
    there.backups.restore(there.folder.backups(Reason.ADDING)[-1].name)
    assert there.events.load(copy).event == before


def test_each_of_two_typed_tournaments_has_a_game_for_every_result(here):
    same = "Result: Aces, 350, Jacks, 220"
    for score in (400, 410):
        event = here.take_file(record_of(["single elimination"], 4, same, f"Result: Kings, 100, Queens, {score}"))
        assert len(here.match_games.ids(event["event"])) == 2
    assert len(here.stored()) == 4


def test_a_typed_record_is_stored_once(here):
    typed = record_of(["single elimination"], 4, "Result: Aces, 350, Jacks, 220")
    assert [here.take_file(typed)["duplicate"] for _ in range(2)] == [False, True]


def test_a_deleted_tournament_comes_back(here, there, event, send):
    there.events.set_binned(only_event(there), True)
    send(event)
    check_alike(here, there)


@pytest.mark.parametrize("name", ["round robin", "swiss then single", "most wins", "double"])
def test_a_copy_follows_a_disorderly_night(here, there, send, name):
    states = list(night(random.Random(name), event_of(FORMATS[name], 5), upsets=4))
    event = here.events.create(states[0], "new", "host")
    for number, state in enumerate(states):
        here.change(event, lambda _, state=state: state)
        if number % 3 == 0 or state is states[-1]:
            send(event, "--replace")
            copy = there.events.load(only_event(there)).event
    assert copy.is_over
    assert there.event_record(only_event(there)) == here.event_record(event)


def test_a_matchs_game_that_was_deleted_comes_back(here, there, event, send):
    there.games.set_binned(there.stored()[0].id, True)
    send(event)
    check_alike(here, there)


@pytest.mark.parametrize("name", CLUB_FORMATS)
def test_a_club_night_or_a_league_is_followed_on_another_device(here, there, send, name):
    start = event_of(CLUB_FORMATS[name], 5 if name == "league" else 6, "Date: 2020-03-05")
    start = start.with_team(replace(start.teams[0], name="Renamed"))
    states = list(night(random.Random(name), start, upsets=4))
    event_id = here.events.create(start, "new", "host")
    for number, state in enumerate(states, 1):
        here.change(event_id, lambda _, state=state: state)
        if number % 7 == 2 or number == len(states):
            send(event_id, "--replace")
            arrived = read_event(there.event_record(only_event(there)))
            assert arrived.event == read_event(here.event_record(event_id)).event
    assert arrived.games == read_event(here.event_record(event_id)).games
    assert not send(event_id).count("differ")

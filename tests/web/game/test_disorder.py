"""Games that do not run from hand 1 to the target, one hand after another."""

import re

import pytest

from tests.support.pages import words
from tests.support.records import PLAYERS

HANDS = ("7 6/7 6", "6 7/6 7", "8 5/8 5")


def dealers(stored):
    return [stored.game.dealer_of(number) for number in range(1, stored.game.open_number + 1)]


def test_starting_from_a_score_keeps_the_hands_and_can_be_taken_back(host, start, loaded):
    game = start("4 5/8 5")
    host.post(f"{game}/start", points0="230", points1="−180", bags0="7")
    assert (loaded(game).sheet.totals, loaded(game).sheet.standing.bags) == ((174, -130), (1, 0))
    host.post(f"{game}/start")
    assert loaded(game).sheet.totals == (44, 50)


def test_just_the_points(host, start, loaded):
    game = start("3 ? ? ?")
    assert "Enter the points for Ben & Dee" in words(host.post(f"{game}/hands/1/points", points0="71", refused=422))
    host.post(f"{game}/hands/1/points", points0="71", points1="-50", bags0="1")
    assert (loaded(game).sheet.totals, loaded(game).sheet.standing.sets) == ((71, -50), (0, 0))
    assert "Hand 2 First bid: Ben" in host.read(game)


@pytest.mark.parametrize(("way", "expected"), [("dealt", [3, 1, 2]), ("never dealt", [3, 0, 1])])
def test_removing_a_hand_asks_whether_it_was_dealt(host, start, loaded, way, expected):
    game = start(*HANDS)
    assert "Was it really dealt?" in host.read(f"{game}/hands/2/remove")
    host.post(f"{game}/hands/2", remove=way)
    assert (dealers(loaded(game)), loaded(game).sheet.totals) == (expected, (150, 110))


@pytest.mark.parametrize(("options", "expected"), [({}, [3, 0, 1, 2, 3]), ({"keep_dealers": "y"}, [3, 0, 0, 1, 2])])
def test_inserting_a_forgotten_hand(host, start, loaded, options, expected):
    game = start(*HANDS)
    host.post(f"{game}/insert?before=2", dealer="0", points0="40", points1="90", **options)
    assert ([row.after.totals for row in loaded(game).sheet.rows][1:3], dealers(loaded(game))) == (
        [(110, 150), (170, 220)],
        expected,
    )


def test_calling_time_finishes_the_hand_and_plays_off_a_tie(host, start, loaded):
    game = start("7 6/7 6", "3 4 3 3")
    host.post(f"{game}/stop", team="last hand")
    assert "Hand 2 of 2" in host.read(game)
    host.post(f"{game}/tap", game, key="6")
    assert "Time was called. The lead is tied, so play goes on." in host.read(game)
    for key in "33337":
        host.post(f"{game}/tap", game, key=key)
    assert re.search(r"Ann & Cal win, \d+ to \d+ Time was called", host.read(game))
    host.post(f"{game}/stop", team="resume")
    assert loaded(game).sheet.outcome is None


def test_a_game_of_two_hands_says_where_it_is(host, start):
    assert "Hand 2 of 2" in host.read(start(HANDS[0], hands=2))
    assert "Hand 3 breaks the tie" in host.read(start(*HANDS[:2], hands=2))


def test_an_old_warning_leaves_the_pad_for_its_hands_page(host, start):
    game = start("7 3 7 3/7 6", *HANDS)
    assert ["can't be made" in host.read(path) for path in (game, f"{game}/hands/1")] == [False, True]


def test_a_table_that_says_books_never_reads_tricks_or_a_code(host, start):
    header = f"{PLAYERS}\nWords: books"
    game = start("b6 5/7 6/Penalty: Ben, renege", "bn 3 4 3/1 3 6 3", "b6 4", header=header, blind_min=6)
    pages = "hands/1 hands/2 hands/3/points insert board rules stop ruling?seat=0&offence=renege coach settle"
    pages += " settle/trick?a=AH+2H+3S+4H settle/renege settle/claim settle/replay?cards=Trick:+AH+2C+5H+6H"
    pages += " settle/piles?p0=KH+5H+3S+9H/AH+3H+6H+2H&done=1&order=yes&dealt=3 settle/score"
    for path in (game, *(f"{game}/{page}" for page in pages.split())):
        assert re.findall(r"\b(?:[Tt]ricks?(?! lines)|b\d+|bNil|bn)\b", host.read(path)) == [], path


@pytest.mark.parametrize(("rules", "word"), [("jokers", "Books"), ("tournament", "Books"), ("standard", "Tricks")])
def test_a_new_game_says_what_its_rules_do_unless_told(host, loaded, rules, word):
    assert loaded(host.post("/games/new", rules=rules).location).game.table.word.plural.title() == word
    assert loaded(host.post("/games/new", rules=rules, words="trick").location).game.table.word == "trick"

import itertools
import random

import pytest

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log.players import Meaning, change_names, meanings, wrong_seats_questions
from scorekeeper.engine.scoring.scoresheet import score_game
from tests.support.records import PLAYERS, game_of
from tests.support.tables import random_log

SWAPPED = ["Ann", "Cal", "Ben", "Dee"]


def moved(game, names, answers):
    """`answers` are in the order of the questions."""
    keys = [question.key for question in wrong_seats_questions(game, names)]
    by_key = dict(zip(keys, answers, strict=True))
    return change_names(game, game, names, Meaning.WRONG_SEATS, 1, answers=by_key).change.game


def scores(game):
    """The points and bags of each set of partners, and whether they won."""
    sheet = score_game(game)
    found = {}
    for team, seats in enumerate(sheet.table.teams):
        partners = frozenset(sheet.table.players[seat] for seat in seats)
        found[partners] = (
            sheet.totals[team],
            sheet.standing.bags[team],
            sheet.outcome and sheet.outcome.winner == team,
        )
    return found


@pytest.mark.parametrize(
    ("before", "answers", "after"),
    [
        ("4 3 2 1/7 6", {"Tricks for Ann & Ben": "9"}, "4 2 3 1/9 4"),
        ("4 3 nil 1/5 7 1 -", {"Tricks for Ann & Ben": "9"}, "4 nil 3 1/9 1 - 3"),
        ("nil nil 3 4/1 0 5 7", {}, "nil 3 nil 4/1 12 0 -"),
        ("nil 3 4 nil/1 7 5 0", {"Tricks for Ann & Ben": "4"}, "nil 4 3 nil/1 9 3 0"),
        ("nil 3 nil 4/1 10 2 -", {"Tricks for Cal": "0", "Tricks for Ann & Ben": "6"}, "nil nil 3 4/1 0 5 7"),
        ("4 3 nil 1/5 4 1 3", {}, "4 nil 3 1/5 1 4 3"),
        ("7 6/7 6", {"Bid for Ann & Ben": "4", "Bid for Cal & Dee": "8", "Tricks for Ann & Ben": "5"}, "4 8/5 8"),
        ("//Points: 70 -50", {"Points for Ann & Ben": "-30", "Points for Cal & Dee": "60"}, "//Points: -30 60"),
        ("4 3 2 1//Penalty: Ann, team renege", {"Which team reneged?": "2"}, "4 2 3 1//Penalty: Cal, team renege"),
        ("4 3 2 1//End: conceded, Ann", {"Who conceded?": "2"}, "4 2 3 1//End: conceded, Cal"),
    ],
)
def test_new_partners_are_asked_for_just_what_was_entered_for_a_whole_team(before, answers, after):
    game = game_of(before)
    assert [question.text for question in wrong_seats_questions(game, SWAPPED)] == list(answers)
    assert moved(game, SWAPPED, answers.values()) == game_of(after, header=f"Players: {', '.join(SWAPPED)}")


def test_a_starting_score_is_asked_for_and_the_keypad_asks_for_team_bids_again():
    game = game_of("7 6", header=f"{PLAYERS}\nStart: 230 180", bidding="team")
    after = moved(game, SWAPPED, ["100", "310"])
    assert (after.start.totals, after.hand(1).bids) == ((100, 310), ())


def test_a_pair_that_stays_together_keeps_its_tricks():
    game = game_of("1 1 1 1 1 1/1 2 5", header="Players: Ann, Ben, Cal, Dee, Eve, Fay")
    after = moved(game, ["Ben", "Ann", "Cal", "Dee", "Eve", "Fay"], ["3"])
    assert [after.hand(1).tricks_of(seats) for seats in after.table.teams] == [0, 3, 5]


@pytest.mark.parametrize(
    ("hand", "answer", "why"),
    [("nil 3 3 3/2 7 4 -", "1", "at least the 2 of their Nil"), ("3 3 nil 3/4 7 2 -", "12", "at least 14 tricks")],
)
def test_answers_that_cannot_be_are_refused(hand, answer, why):
    with pytest.raises(GameError, match=why):
        moved(game_of(hand), SWAPPED, [answer])


def outcome(game, names):
    """The questions and the scores. Each answer follows from its question's words alone."""
    questions = wrong_seats_questions(game, names)
    asked = [f"{question.topic.title} {question.text}" for question in questions]
    answers = []
    for question, words in zip(questions, asked, strict=True):
        answers.append(random.Random(words).choice(list(question.choices)[:4] or ["0", "1"]))
    try:
        return asked, scores(moved(game, names, answers))
    except GameError:
        return asked, None


def test_the_same_partnerships_come_out_the_same_however_they_are_seated():
    compared = 0
    for seed in range(200):
        game = random_log(seed, taps=18).game
        table = game.latest_table
        if not table.rules.has_partners:
            continue
        seatings = list(itertools.permutations(table.players))[1:]
        first = random.Random(seed).choice(seatings)

        def teams(names, table=table):
            return {frozenset(names[seat] for seat in seats) for seats in table.teams}

        if Meaning.WRONG_SEATS in meanings(game, first):
            alike = [names for names in seatings if teams(names) == teams(first)]
            expected = outcome(game, first)
            for names in random.Random(seed).sample(alike, 4):
                assert outcome(game, names) == expected, seed
            compared += bool(expected[0] and expected[1])
    assert compared > 15

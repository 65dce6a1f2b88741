import random

import pytest

import scorekeeper
from scorekeeper.coach import Level
from scorekeeper.engine.play.position import deal
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.writer import write_record
from tests.support.computer_games import Computer, play_game


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_between_coaches_ends_and_its_record_is_clean(preset):
    table, shuffler = Table(rules=PRESETS[preset].rules), random.Random(1)
    sheet = play_game(Game(table, dealer=3), lambda number: deal(shuffler, table))
    record = write_record(sheet.game)
    scored = scorekeeper.score(record)
    assert (scored["totals"], scored["warnings"]) == (list(sheet.totals), [])
    assert scored["winner"] in (0, 1)
    assert {hand["verdict"] for hand in scorekeeper.check(record)["hands"]} == {"clean"}


def games_between(ours, theirs, games):
    table, shuffler = Table(), random.Random(1)
    players = (Computer(ours), Computer(theirs)) * 2
    return [play_game(Game(table, number % 4), lambda _: deal(shuffler, table), players) for number in range(games)]


def test_four_hard_players_are_seldom_set():
    scores = [
        score for sheet in games_between(Level.HARD, Level.HARD, 12) for row in sheet.rows for score in row.scores
    ]
    assert sum(score.was_set for score in scores) < 0.15 * len(scores)


@pytest.mark.parametrize(("better", "worse"), [(Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)])
def test_a_level_outscores_the_one_below(better, worse):
    assert sum(sheet.totals[0] - sheet.totals[1] for sheet in games_between(better, worse, 14)) > 300

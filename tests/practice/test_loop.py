import random

import pytest

import scorekeeper
from scorekeeper.engine.play.dealing import deal
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.practice.loop import play_game


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_between_coaches_ends_and_its_record_is_clean(preset):
    table, shuffler = Table(rules=PRESETS[preset].rules), random.Random(1)
    sheet = play_game(Game(table, dealer=3), lambda number: deal(shuffler, table))
    record = write_record(sheet.game)
    scored = scorekeeper.score(record)
    assert (scored["totals"], scored["warnings"]) == (list(sheet.totals), [])
    assert scored["winner"] in (0, 1)
    assert {hand["verdict"] for hand in scorekeeper.check(record)["hands"]} == {"clean"}

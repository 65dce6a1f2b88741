"""The rulebook says what the engine does, at tables other than two pairs too."""

import random
import re
from dataclasses import replace

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.rulebook.articles import glossary, passages_of, rule_card_articles, rulebook
from scorekeeper.web.forms.tables import SHAPES, shaped_table
from tests.support.records import sheet_of
from tests.support.tables import random_table

ENDS_FOR_ALL = "the game ends for everybody, and the highest score among the others wins"
TRIO = "Players: Ann, Ben, Cal"


def card(table):
    return " ".join(f"{each.title}: {' '.join(each.sentences)}" for each in rule_card_articles(table))


def everything(table):
    titles = [article.title for article in rulebook(table)]
    return " ".join([*titles, *(passage.text for passage in passages_of(table)), *glossary(table).values()])


def tables():
    yield from (shaped_table(shape, preset) for shape in SHAPES for preset in PRESETS.values())
    yield from (random_table(random.Random(seed)) for seed in range(200))


def test_no_table_reads_of_sides_that_it_does_not_have():
    for table in tables():
        text = everything(table)
        if not table.rules.has_partners:
            assert re.findall(r"[^.]*\b(?:teams?|partners|player that|player[^.]* its)\b[^.]*", text) == []
        if len(table.teams) > 2:
            assert re.findall(r"both (?:teams|players)|the other (?:team|player)\b|Moved", text) == []
        if table.rules.teams.size == 3:
            assert "partners both" not in text
        if table.rules.target is None:
            assert "target" not in card(table)


@pytest.mark.parametrize("shape", SHAPES)
def test_with_three_sides_or_more_the_card_says_that_one_fall_ends_the_game(shape):
    table = shaped_table(shape)
    assert (ENDS_FOR_ALL in card(table)) == (len(table.teams) > 2)


@pytest.mark.parametrize(
    ("rule", "extra"),
    [
        ({"floor": -100}, ""),
        ({"floor": "off", "sets_to_lose": 1}, ""),
        ({"floor": "off", "sets_in_a_row_to_lose": 1}, ""),
        ({"floor": "off", "first_hand_minimum": 3}, ""),
        ({"floor": "off", "renege": "game"}, "/Penalty: Ann, renege"),
    ],
)
def test_every_way_for_one_player_to_lose_ends_the_game_as_the_card_says(rule, extra):
    sheet = sheet_of(f"12 7 8/2 7 8{extra}", header=TRIO, teams="solo", **rule)
    assert sheet.outcome.winner == 2
    assert ENDS_FOR_ALL in card(sheet.table)


def test_a_card_with_no_way_to_lose_does_not_speak_of_one():
    assert ENDS_FOR_ALL not in card(shaped_table("3-solo", PRESETS["casual"]))


@pytest.mark.parametrize("kind", ["help", "bags", "ignored"])
@pytest.mark.parametrize("together", ["yes", "no"])
def test_the_card_says_what_a_lone_players_failed_nil_comes_to(kind, together):
    sheet = sheet_of("nil 7 8/2 7 8", header=TRIO, teams="solo", failed_nil_tricks=kind, nil_together=together)
    score = sheet.rows[0].scores[0]
    text = card(sheet.table)
    assert ("Each trick that a failed Nil takes is a bag" in text) == (score.new_bags == 2)
    assert ("A failed Nil also counts as a set" in text) == score.was_set


def test_the_card_says_that_a_lone_nil_is_not_held_to_the_board():
    sheet = sheet_of("nil 7 8/2 7 8", header=TRIO, teams="solo", board=4)
    assert "no bid but Nil may be lower" in card(sheet.table)
    assert "Nil may" not in card(replace(sheet.table, rules=replace(sheet.table.rules, nil=None, blind_nil=None)))

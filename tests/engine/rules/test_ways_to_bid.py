"""Suicide, Whiz, Mirrors and passing: what stands, what is refused, and what the other settings then mean."""

import random
from dataclasses import replace

import pytest

import scorekeeper
from scorekeeper.engine.log import keypad
from scorekeeper.engine.rules.passing import Exchange, exchanges
from scorekeeper.engine.rules.presets import PRESETS, rules_name
from scorekeeper.engine.rules.settings import SETTINGS, Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.rulebook.articles import rulebook
from scorekeeper.rulebook.sentences import main_rules, rule_sentences
from tests.support.records import PLAYERS, game_of, record, sheet_of
from tests.support.tables import NAMES, new_log, random_ask, random_key, random_table

THREE = "Players: Ann, Ben, Cal\nRule: teams = solo"


@pytest.mark.parametrize(
    ("rule", "bids", "settings", "warning"),
    [
        ("suicide", "bn 6 5 nil", {}, ""),
        ("suicide", "3 6 3 nil", {}, "Ann & Cal have no Nil"),
        ("suicide", "5 nil nil bn", {}, "Ben & Dee have 2 Nils"),
        ("whiz", "3 4 nil 3", {}, ""),
        ("whiz", "7 4 nil 3", {}, "add up to 14, but the deck has 13 spades"),
        ("whiz", "3 4 2 3", {}, "add up to 12"),
        ("mirrors", "6 4 nil 3", {}, ""),
        ("mirrors", "3 4 nil 3", {}, "add up to 10"),
        ("mirrors", "4 4 4 4", {"top_trumps": "BJ LJ 2D 2S", "removed": "2C 2H"}, ""),
        ("mirrors", "4 3 3 3", {"top_trumps": "BJ LJ", "removed": "2C 2H"}, "the deck has 15 spades"),
        ("mirrors", "7 7 6 6", {"decks": 2}, ""),
        ("mirrors", "4 4 4", {"header": THREE}, ""),
        ("mirrors", "5 5 4", {"header": THREE}, "add up to 14"),
        ("mirrors", "1 5 1 6", {"board": 4}, ""),
        ("suicide", "4 4 4", {"header": THREE}, ""),
        ("suicide", "4 3 3 3", {"nil": "off"}, ""),
    ],
)
def test_bids_that_cannot_be_right_stand_with_a_warning(rule, bids, settings, warning):
    warnings = scorekeeper.score(record(bids, bid_rule=rule, **settings))["warnings"]
    assert [warning in each for each in warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("preset", "bids", "why"),
    [("whiz", "bn 4 3 3", "no blind Nil"), ("mirrors", "b7 6", "no blind bids"), ("suicide", "3 5 nil nil", "board")],
)
def test_a_bid_that_the_game_does_not_have_is_refused(preset, bids, why):
    with pytest.raises(scorekeeper.FormatError, match=why):
        scorekeeper.score(record(bids, header=f"Rules: {preset}\n{PLAYERS}", blind_min=6))


@pytest.mark.parametrize("seed", range(60))
def test_a_setting_that_a_way_of_bidding_overrules_changes_nothing(seed):
    """One table has chosen the rules that are in force, and the other anything at all."""
    rng = random.Random(seed)
    table = random_table(rng)
    while table.rules.in_force.bid_rule == "free":
        table = random_table(rng)
    plain = replace(table, rules=table.rules.in_force)
    assert rulebook(table) == rulebook(plain)
    assert main_rules(table.rules) == main_rules(plain.rules)
    log = new_log(rng, table)
    for _ in range(25):
        game = log.game
        same = replace(game, table=plain)
        ask = random_ask(rng, game)
        sheet = score_game(game)
        assert (sheet.totals, sheet.warnings) == (score_game(same).totals, score_game(same).warnings)
        assert keypad.next_ask(game) == keypad.next_ask(same)
        assert keypad.allowed_keys(game, ask, sheet.totals) == keypad.allowed_keys(same, ask, sheet.totals)
        log = log.add(keypad.tap(game, *random_key(rng, game, ask)))


def test_the_editor_asks_only_what_the_way_of_bidding_leaves_open():
    def asked(preset):
        return {name for name, setting in SETTINGS.items() if setting.matters(PRESETS[preset].rules)}

    assert asked("whiz") - asked("standard") == {"false_bid"}
    assert asked("standard") - asked("mirrors") >= {"blind_nil", "blind_nil_pass", "blind_min", "board", "bidding"}
    assert asked("suicide") >= {"board", "blind_nil", "nil_pass"}


def test_a_table_without_partners_is_told_that_it_does_not_play_suicide():
    table = game_of(header=f"Rules: suicide\n{THREE}").table
    assert any("Suicide needs a partner" in sentence for sentence in rule_sentences(table)["bidding"])


@pytest.mark.parametrize(
    ("bids", "expected"),
    [
        ("nil 6 5 bn", [Exchange(0, 2, 1), Exchange(3, 1, 3)]),
        ("nil 6 bn 5", []),
        ("nil 6 5 ?", []),
        ("4 3 3 3", []),
    ],
)
def test_a_lone_nil_trades_cards_once_the_bids_are_in(bids, expected):
    game = game_of(bids, nil_pass=1, blind_nil_pass=3)
    assert exchanges(game.table, game.hand(1).bids) == expected


def test_more_than_three_cards_cannot_be_passed():
    with pytest.raises(scorekeeper.FormatError, match="from 0 to 3"):
        scorekeeper.score(record(nil_pass=4))


def test_rules_are_named_for_their_way_of_bidding():
    assert rules_name(Table(NAMES[:4], Rules(board=4))) == "Standard with house rules"
    assert rules_name(Table(NAMES[:4], replace(PRESETS["suicide"].rules, board=0))) == "Suicide with house rules"


def test_a_hand_is_not_compared_with_presets_that_only_bid_differently():
    assert list(under_other_presets(sheet_of("4 3 3 3/7 6").rows[0])) == ["classic", "casual", "jokers", "tournament"]


@pytest.mark.parametrize(("price", "totals"), [("give 3", [-70, 60]), ("points 50", [20, 60]), ("set", [-70, 60])])
def test_a_false_bid_has_its_own_price(price, totals):
    hand = "4 3 3 3/7 6/Penalty: Ann, false bid"
    assert scorekeeper.score(record(hand, bid_rule="mirrors", false_bid=price, renege="game"))["totals"] == totals

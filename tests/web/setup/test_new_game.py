from dataclasses import replace

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from tests.support.pages import Fields, words


def test_a_new_game_needs_no_typing_and_is_made_once(host, loaded):
    form = host.form("/games/new")
    first, again = (host.client.post("/games/new", data=form).location for _ in range(2))
    assert (first, loaded(first).game.table.labels[0]) == (again, "Seat 1 & Seat 3")


def test_names_table_and_rules_are_remembered(host):
    host.post("/games/new", shape="3-solo", rules="casual", player0="Zoë")
    assert Fields(host.page("/games/new")).of("player0", "shape", "rules") == ["Zoë", "3-solo", "casual"]


def test_a_refused_new_game_keeps_what_was_typed(host):
    response = host.post("/games/new", player0="Ann", player1="ann", player2="Cal", refused=422)
    assert "Two players are called" in words(response)
    assert Fields(response).of("player0", "player1", "player2") == ["Ann", "ann", "Cal"]


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [("board", "14", "above the 13 tricks"), ("floor", "0", "to -1"), ("removed", "2C 2C", "listed twice")],
)
def test_the_editor_gives_the_reason_for_a_refused_setting(host, name, value, why):
    response = host.post("/games/new", editing="standard", refused=422, **{f"rule.{name}": value})
    assert why in words(response)


@pytest.mark.parametrize(("rules", "word"), [("standard", "book"), ("jokers", "trick")])
def test_a_word_that_the_table_chose_is_remembered(host, rules, word):
    host.post("/games/new", rules=rules, words=word)
    assert Fields(host.page("/games/new")).of("words") == [word]


def reseated(host, fields, *shapes):
    for shape in shapes:
        fields = Fields(host.post("/games/new", **{**fields, "shape": shape, "do": "refresh"})).values
    return fields


def test_trying_other_tables_loses_no_name_and_keeps_a_chosen_dealer(host):
    typed = {"player0": "Ann", "player3": "Zoë", "team0": "Us", "team1": "Them", "dealer": "1", "seated": "4"}
    fields = reseated(host, typed, "6-pairs", "3-solo", "4-solo", "4-pairs")
    assert {name: fields[name] for name in typed} == typed


def test_names_that_the_table_has_no_place_for_stay_out_of_the_game(host, loaded):
    fields = reseated(host, {"player3": "Zoë", "team0": "Us", "dealer": "3", "seated": "4"}, "6-pairs", "3-solo")
    game = loaded(host.post("/games/new", **fields).location).game
    assert (game.table.labels, game.dealer) == (("Seat 1", "Seat 2", "Seat 3"), 2)


def test_a_losing_score_may_be_typed_without_its_minus(host, loaded):
    game = host.post("/games/new", editing="standard", **{"rule.floor": "250"}).location
    assert loaded(game).game.table.rules.floor == -250


def test_naming_one_team_leaves_the_other_its_players(host, loaded):
    game = host.post("/games/new", player1="Ben", player3="Dee", team0="Aces").location
    assert loaded(game).game.table.labels == ("Aces", "Ben & Dee")


def test_every_set_of_rules_says_what_it_is_before_it_is_chosen(host, store):
    store.house_rules.save("Smiths", replace(PRESETS["casual"].rules, target=300))
    page = host.read("/games/new")
    assert "Smiths Game to 300" in page
    assert all(f"{preset.title} {preset.summary}" in page for preset in PRESETS.values())


def test_the_word_follows_the_rules_until_the_table_chooses_one(host):
    def after(fields, **changes):
        return Fields(host.post("/games/new", **{**fields, **changes, "do": "refresh"})).values

    jokers = after(Fields(host.page("/games/new")).values, rules="jokers")
    assert (jokers["words"], after(jokers, rules="casual")["words"]) == ("book", "trick")
    chosen = after(after(jokers, words="trick"), rules="casual")
    assert after(chosen, rules="tournament")["words"] == "trick"


def test_a_group_that_says_books_still_does_under_other_rules(host, loaded):
    host.post("/games/new", rules="jokers")
    shown = Fields(host.page("/games/new")).values
    assert loaded(host.post("/games/new", **{**shown, "rules": "standard"}).location).game.table.word == "book"

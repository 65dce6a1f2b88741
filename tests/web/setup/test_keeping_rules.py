"""Rules that were typed in are neither dropped nor saved over others without being asked."""

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from tests.support.pages import Fields, words

CASUAL = PRESETS["casual"].rules


def changing_smiths(host, store):
    store.house_rules.save("Smiths", CASUAL)
    return Fields(host.page("/games/new", rules="Smiths", edit=1)).values | {"rule.target": "300"}


def submit_as_shown(host, **more):
    return host.post("/games/new", **{**Fields(host.page("/games/new")).values, **more})


@pytest.mark.parametrize("action", ["start", "enter"])
def test_neither_starting_a_game_nor_the_enter_key_replaces_saved_rules(host, store, action):
    host.post("/games/new", do=action, **changing_smiths(host, store))
    assert store.house_rules.all() == {"Smiths": CASUAL}


def test_a_game_started_from_the_editor_plays_the_changes_and_says_so(host, store):
    game = host.post("/games/new", do="start", **changing_smiths(host, store)).location
    assert "Smiths, changed: game to 300" in host.read(game)


def test_the_enter_key_in_a_games_editor_does_not_replace_saved_rules(host, store):
    store.house_rules.save("Smiths", CASUAL)
    game = host.post("/games/new", rules="Smiths").location
    response = host.post(f"{game}/rules", do="enter", save_as="Smiths", **{"rule.target": "300"})
    assert store.house_rules.all() == {"Smiths": CASUAL}
    assert "Rescore the game?" in words(response)


def test_changes_that_were_played_can_be_saved_afterwards(host, store):
    host.post("/games/new", do="start", **changing_smiths(host, store))
    submit_as_shown(host, do="save", save_as="Smiths")
    assert store.house_rules.all()["Smiths"].target == 300


def test_back_from_a_game_just_started_shows_it_whole(host, loaded):
    typed = {"player0": "Ann", "team0": "Us", "title": "Friday", "dealer": "1", "by_player": "y", "points1": "120"}
    first = host.post("/games/new", rules="jokers", editing="jokers", **typed, **{"rule.target": "300"}).location
    shown = Fields(host.page("/games/new", back=1)).values
    assert shown["rule.target"] == "300"
    assert loaded(host.post("/games/new", **shown).location).game == loaded(first).game


def test_a_new_game_is_offered_the_last_ones_rules_but_not_its_title_or_score(host, loaded):
    typed = {"title": "Friday", "points1": "120", "rule.target": "300"}
    host.post("/games/new", editing="standard", **typed)
    assert "Game to 300" in host.read("/games/new")
    second = loaded(submit_as_shown(host).location).game
    assert (second.table.rules.target, second.title, second.start) == (300, "", None)


def test_the_rules_offered_are_the_ones_played_though_another_game_starts_meanwhile(host, loaded):
    host.post("/games/new", editing="standard", **{"rule.target": "300"})
    shown = Fields(host.page("/games/new")).values
    host.post("/games/new", editing="standard", **{"rule.target": "700"})
    assert loaded(host.post("/games/new", **shown).location).game.table.rules.target == 300


def test_saved_rules_that_were_changed_since_the_last_game_are_offered_as_they_are_now(host, store, loaded):
    fields = changing_smiths(host, store)
    host.post("/games/new", rules="Smiths")
    host.post("/games/new", do="save", **fields)
    assert loaded(submit_as_shown(host).location).game.table.rules.target == 300

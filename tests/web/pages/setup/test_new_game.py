import pytest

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
    [("board", "14", "above the 13 tricks"), ("floor", "5", "to -1"), ("removed", "2C 2C", "listed twice")],
)
def test_the_editor_gives_the_reason_for_a_refused_setting(host, name, value, why):
    response = host.post("/games/new", editing="standard", refused=422, **{f"rule.{name}": value})
    assert why in words(response)

import pytest

from tests.support.pages import Fields, words

PAST_THE_END = [({"points0": "2300"}, "reached 500"), ({"points1": "-250"}, "fell to −200")]


@pytest.mark.parametrize(("figures", "why"), PAST_THE_END)
def test_a_new_game_that_would_be_over_already_is_refused_with_the_figures_kept(host, store, figures, why):
    response = host.post("/games/new", refused=422, **figures)
    assert why in words(response)
    assert Fields(response).values.items() >= figures.items()
    assert store.listings.all_ids() == []


@pytest.mark.parametrize(("figures", "why"), PAST_THE_END)
def test_a_game_cannot_be_given_a_starting_score_that_ends_it(host, start, loaded, figures, why):
    game = start()
    assert why in words(host.post(f"{game}/start", refused=422, **figures))
    assert loaded(game).game.start is None


def test_a_tie_past_the_target_can_be_carried_in_to_play_off(host, loaded):
    game = host.post("/games/new", points0="520", points1="520").location
    assert loaded(game).sheet.totals == (520, 520)


def test_lowering_the_target_under_the_starting_score_says_so_first(host):
    game = host.post("/games/new", points0="400").location
    assert "already over" in words(host.post(f"{game}/rules", do="preview", **{"rule.target": "300"}))

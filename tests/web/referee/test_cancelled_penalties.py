"""A penalty in tricks needs a hand with tricks. The score, the pages and the printed ruling all say so."""

from types import SimpleNamespace

import pytest

from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.printing import rulings
from tests.support.pages import words
from tests.support.records import game_of

IN_TRICKS = ["give 3", "lose 2", "raise 3", "set", "award"]
CANCELS = "not if it's thrown in."


def printed(document):
    return words(SimpleNamespace(text=document.html()))


def printed_ruling(game):
    return printed(rulings.ruling(score_game(game), 1, 0))


@pytest.mark.parametrize("price", [*IN_TRICKS, "points 50"])
def test_the_offer_the_game_and_the_printed_ruling_say_whether_throwing_in_cancels_it(host, start, loaded, price):
    game = start("7 6", renege=price)
    offer = host.read(f"{game}/ruling", seat=1, offence="renege")
    host.post(f"{game}/ruling", game, seat=1, offence="renege")
    on_paper = printed_ruling(loaded(game).game)

    totals = score_game(game_of("7 6//Thrown in/Penalty: Ben, renege", renege=price)).totals
    for text in (offer, host.read(game), on_paper):
        assert (CANCELS in text) == (totals == (0, 0))
        assert ("scored or thrown in" in text) == (totals != (0, 0))


def test_the_keypad_says_which_tricks_to_enter_and_prints_each_waiting_ruling(host, start):
    game = start("7 6", renege="give 3")
    advice = "Enter the tricks as they were really won."
    assert advice not in host.read(game)
    host.post(f"{game}/ruling", game, seat=1, offence="renege")
    host.post(f"{game}/ruling", game, seat=2, offence="renege")
    page = host.page(game)
    assert words(page).count(advice) == 1
    assert words(page).count(CANCELS) == 2
    assert "Ben's renege gives 3 tricks to the other team." in words(page)
    for place in (1, 2):
        assert f'href="{game}/hands/1/ruling-{place}.pdf"' in page.text


@pytest.mark.parametrize("price", IN_TRICKS)
@pytest.mark.parametrize(
    ("ending", "why"), [("Thrown in", "the hand was thrown in"), ("Points: 0 0", "only the points were given")]
)
def test_a_cancelled_penalty_is_printed_as_the_score_has_it(host, start, loaded, price, ending, why):
    game = start(f"//{ending}/Penalty: Ben, renege", renege=price)
    assert loaded(game).sheet.totals == (0, 0)
    assert f"Ben's renege costs nothing, because {why}" in host.read(f"{game}/hands/1")
    assert f"By this table's rules it costs nothing, because {why}." in printed_ruling(loaded(game).game)


def test_a_renege_found_in_a_hand_that_was_thrown_in_is_printed_with_no_price():
    game = game_of("//Thrown in/Trick: AH 2C 5H 6H/Shows Ben: 2H")
    page = printed(rulings.finding(game, 1, game.hand(1).play, is_stored=True))
    assert "a renege costs nothing, because the hand was thrown in" in page

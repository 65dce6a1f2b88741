import pytest

from scorekeeper.store.summaries import PLAYER
from tests.support.pages import words
from tests.support.records import game_of

THREE = {"header": "Players: Ann, Ben, Cal", "teams": "solo"}


def names(text, dealer=3):
    return {"dealer": str(dealer), **{f"player{seat}": name for seat, name in enumerate(text.split())}}


def test_a_new_name_is_asked_about_before_anything_changes(host, start, loaded):
    game = start("7 6/7 6")
    asked = words(host.post(f"{game}/details", meaning="ask", **names("Ann Ben Eve Dee")))
    assert ("Eve takes over from Cal" in asked, "Just fix the spelling" in asked) == (True, True)
    assert loaded(game).game == game_of("7 6/7 6")


@pytest.mark.parametrize(("hands", "typed"), [((), "Ann Ben Eve Dee"), (("7 6/7 6",), "Ann Ben CAL Dee")])
def test_nothing_is_asked_where_it_could_make_no_difference(host, start, loaded, hands, typed):
    game = start(*hands)
    assert host.post(f"{game}/details", meaning="ask", **names(typed)).status_code == 303
    assert loaded(game).game.table.players == tuple(typed.split())


def test_statistics_credit_each_hand_to_who_played_it(host, start, store):
    game = start("4 3 nil 5/5 3 0 5", "4 3 3 3/4 3 3 3", "4 3 3 3/4 3 3 3")
    host.post(f"{game}/details", meaning="substitute", from_hand="2", **names("Ann Ben Eve Dee"))
    cal, eve = (store.players.career(PLAYER, name).tally for name in ("cal", "eve"))
    assert [(cal.hands, cal.nils_made), (eve.hands, eve.nils)] == [(1, 1), (2, 0)]
    assert "Cal made Nil" in host.read(f"{game}/hands/1")
    assert "Eve takes over from Cal" in host.read(game)
    host.post(f"{game}/hands/2", withdraw="substitutes")
    assert store.players.career(PLAYER, "eve") is None


def test_a_spelling_reaches_every_hand_of_a_substitute(host, start, loaded):
    game = start("7 6/7 6", "7 6/7 6/Sub: Cal, Eev")
    host.post(f"{game}/details", meaning="spelling", **names("Ann Ben Eve Dee"))
    assert loaded(game).game == game_of("7 6/7 6", "7 6/7 6/Sub: Cal, Eve")


@pytest.mark.parametrize(
    ("meaning", "totals"), [("wrong_seats", {"Ann": 52, "Cal": 100}), ("spelling", {"Ann": 100, "Cal": 52})]
)
def test_swapped_names_move_their_scores_only_when_told_to(host, start, loaded, meaning, totals):
    game = start("5 6 nil/7 10 0", **THREE)
    host.post(f"{game}/details", meaning=meaning, **names("Cal Ben Ann", dealer=2))
    sheet = loaded(game).sheet
    assert dict(zip(sheet.table.labels, sheet.totals, strict=True)) == {"Ben": 64, **totals}
    host.post(f"{game}/tap", game, key="undo")
    assert loaded(game).game == game_of("5 6 nil/7 10 0", **THREE)


def test_a_substitute_and_a_spelling_can_be_given_together(host, start, loaded):
    game, typed = start("7 6/7 6", "7 6/7 6"), names("Ann Ben Eve Dea")
    assert "Dea takes over from Dee" in words(host.post(f"{game}/details", meaning="ask", **typed))
    host.post(f"{game}/details", meaning="substitute", meaning2="substitute", meaning3="spelling", from_hand=2, **typed)
    assert loaded(game).game == game_of("7 6/7 6", "7 6/7 6/Sub: Cal, Eve", header="Players: Ann, Ben, Cal, Dea")

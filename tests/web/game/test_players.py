import pytest

from scorekeeper.store.summaries import PLAYER
from tests.support.pages import Fields, words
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
    cal, eve = (store.careers.of(PLAYER, name).tally for name in ("cal", "eve"))
    assert [(cal.hands, cal.nils_made), (eve.hands, eve.nils)] == [(1, 1), (2, 0)]
    assert "Cal made Nil" in host.read(f"{game}/hands/1")
    assert "Eve takes over from Cal" in host.read(game)
    host.post(f"{game}/hands/2", withdraw="substitutes")
    assert store.careers.of(PLAYER, "eve") is None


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


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        (("7 6/7 6",), {"target": 70}),
        (("7 6/7 6", "//End: called"), {}),
        (("7 6/7 6", "3 3 3 3//End: conceded, Ben"), {}),
        (("//End: conceded, Ben",), {}),
    ],
)
def test_a_substitute_entered_after_the_end_plays_the_next_game_and_has_no_part_in_this_one(
    host, start, store, loaded, hands, options
):
    game, typed = start(*hands, **options), names("Ann Ben Eve Dee")
    asked = host.post(f"{game}/details", meaning="ask", **typed)
    assert "the next game" in words(asked)
    host.post(f"{game}/details", **{**Fields(asked).values, "meaning": "substitute"})
    assert "Ann & Cal win" in host.read(game)
    assert (store.careers.of(PLAYER, "cal").tally.won, store.careers.of(PLAYER, "eve")) == (1, None)
    assert loaded(host.post(f"{game}/rematch", game).location).game.table.players == ("Ann", "Ben", "Eve", "Dee")


def test_a_substitute_who_did_play_the_last_hand_can_still_be_entered_after_the_end(host, start, store):
    game = start("7 6/7 6", "7 6/7 6", target=140)
    host.post(f"{game}/details", meaning="substitute", from_hand="2", **names("Ann Ben Eve Dee"))
    assert store.careers.of(PLAYER, "eve").tally.won == 1


@pytest.mark.parametrize("typed", ["Ann Cal Ben Dee", "Dee Ben Cal Ann"])
def test_new_partners_are_asked_for_their_tricks_and_shown_the_scores_first(host, start, loaded, typed):
    hands = ("4 3 nil 5/5 7 1 -", "2 3 4 3/7 6")
    game = start(*hands)
    asked = host.post(f"{game}/details", meaning="wrong_seats", **names(typed))
    assert "Hand 2 Entered as: tricks Ann & Cal 7, Ben & Dee 6. Tricks for Ann & Ben" in words(asked)
    fields = {**Fields(asked).values, **dict(zip(Fields(asked).options, ("7", "6"), strict=True))}
    shown = host.post(f"{game}/details", step="preview", **fields)
    assert loaded(game).game == game_of(*hands)
    host.post(f"{game}/details", step="save", **Fields(shown).values)
    sheet = loaded(game).sheet
    totals = dict(zip(sheet.table.labels, sheet.totals, strict=True))
    assert {frozenset(label.split(" & ")): total for label, total in totals.items()} == {
        frozenset({"Ann", "Ben"}): 121,
        frozenset({"Cal", "Dee"}): 21,
    }
    assert all(f"{label} {total}" in words(shown) for label, total in totals.items())


def test_new_partners_are_not_saved_with_an_answer_missing(host, start, loaded):
    game = start("7 6/7 6", bidding="team")
    refused = host.post(f"{game}/details", refused=422, meaning="wrong_seats", step="save", **names("Ann Cal Ben Dee"))
    assert "Hand 1 still needs an answer" in words(refused)
    assert loaded(game).game == game_of("7 6/7 6", bidding="team")

import re

import pytest

from tests.support.pages import Fields, words
from tests.support.records import PLAYERS, game_of

HAND = {"bid0": "4", "bid1": "3", "bid2": "3", "bid3": "3", "took0": "7", "took1": "6", "dealer": "3"}


def test_a_correction_rescores_what_follows_and_shows_in_the_history(host, start, loaded):
    game = start("4 3 3 3/6 7", "7 6/7 6")
    host.post(f"{game}/hands/1", **HAND)
    assert loaded(game).sheet.totals == (140, 120)
    assert "tricks Ann & Cal 7, Ben & Dee 6 (was Ann & Cal 6, Ben & Dee 7)" in host.read(f"{game}/history")


def test_a_refused_correction_keeps_what_was_typed(host, start):
    typed = {**HAND, "took0": "9", "took1": "5"}
    response = host.post(f"{start('7 6/7 6')}/hands/1", refused=422, **typed)
    assert "That makes 14 tricks; a hand has 13" in words(response)
    assert Fields(response).of(*HAND) == list(typed.values())


@pytest.mark.parametrize(
    ("hands", "options", "offered"),
    [
        ((), {}, ["Change dealer for hand 1"]),
        (("7 6/7 6",), {}, ["Fix hand 1 just scored", "Change dealer for hand 2"]),
        (("7 6/7 6", "? 3 ? ?"), {}, ["Fix hand 2 in play", "Fix hand 1 the last one scored"]),
        (("3 ? ? ?",), {}, ["Fix hand 1 in play"]),
        (("7 6/7 6", "//Thrown in"), {}, ["Fix hand 2 thrown in", "Change dealer for hand 3"]),
        (("7 6/7 6", "7 6/7 6"), {"target": 70}, ["Fix hand 1 the last one scored"]),
    ],
)
def test_the_menu_names_the_hands_that_may_need_fixing_and_the_likeliest_first(host, start, hands, options, offered):
    links = re.findall(r'/hands/(\d+)#correct"><b>(.*?)</b>(.*?)</a>', host.page(start(*hands, **options)).text)
    assert [title + about for _, title, about in links] == offered
    assert all(f"hand {number}" in title + about for number, title, about in links)


def test_a_hand_that_has_not_begun_takes_a_dealer_but_no_figures(host, start, loaded):
    game = start("7 6/7 6")
    page = host.page(f"{game}/hands/2")
    assert "Fix hand 1" in words(page)
    assert not [name for name in (*Fields(page).values, *Fields(page).options) if name.startswith(("bid", "took"))]
    host.post(f"{game}/hands/2", **{**Fields(page).values, "dealer": "2"})
    assert loaded(game).game == game_of("7 6/7 6", "//Dealer: Cal")


def corrected(host, game, refused=None, **changed):
    """Sends hand 1's form back with only these fields changed."""
    drawn = Fields(host.page(f"{game}/hands/1")).values
    return host.post(f"{game}/hands/1", refused=refused, **{**drawn, **changed})


@pytest.mark.parametrize(
    ("before", "changed", "after"),
    [
        ("7 6/7 6", {"took0": "8"}, "7 6/8 5"),
        ("7 6/7 6", {"took1": "9"}, "7 6/4 9"),
        ("4 3 nil 5/5 7 1 -", {"took1": "9"}, "4 3 nil 5/3 9 1 -"),
        ("4 3 nil 5/5 7 1 -", {"took0": "4"}, "4 3 nil 5/4 8 1 -"),
        ("4 3 nil 5/5 7 1 -", {"took1": "13"}, "4 3 nil 5/0 13 0 -"),
        ("4 3 nil 5/5 7 1 -", {"took0": "", "took2": "0"}, "4 3 nil 5/6 7 0 -"),
        ("4 3 nil 5", {"took1": "13"}, "4 3 nil 5/0 13 0 -"),
        ("4 3 3 3/0 13", {"bid2": "nil"}, "4 3 nil 3/0 13 0 -"),
    ],
)
def test_correcting_one_teams_tricks_gives_the_other_the_rest(host, start, loaded, before, changed, after):
    game = start(before)
    corrected(host, game, **changed)
    assert loaded(game).game == game_of(after)


@pytest.mark.parametrize(
    ("before", "changed", "ways", "after"),
    [
        ("4 3 nil 5/5 8 0 -", {"took2": "1"}, ["Ann took 4, not 5", "Ben & Dee took 7, not 8"], "4 3 nil 5/4 8 1 -"),
        ("3 3 3 3/4 3 3 3", {"took3": "2"}, ["Ann took 5, not 4", "Cal took 4, not 3"], "3 3 3 3/5 3 3 2"),
    ],
)
def test_where_the_trick_could_be_anybodys_the_form_asks_whose(host, start, loaded, before, changed, ways, after):
    game = start(before)
    asked = corrected(host, game, refused=422, **changed)
    assert all(way in words(asked) for way in ways)
    assert loaded(game).game == game_of(before)
    corrected(host, game, also=re.search(r'name="also" value="([^"]+)"', asked.text)[1], **changed)
    assert loaded(game).game == game_of(after)


def test_a_bid_beyond_the_hand_is_offered_alone_and_not_counted_up_to(host, start):
    response = host.post(f"{start('7 6/7 6')}/hands/1", refused=422, **{**HAND, "bid0": "99999"})
    assert Fields(response).of("bid0") == ["99999"]
    assert Fields(response).options["bid0"][-2:] == ["13", "99999"]


def test_a_correction_survives_later_taps_but_never_overwrites_another(host, start, loaded):
    game = start("4 3 3 3/6 7")
    first, second = (host.form(f"{game}/hands/1") for _ in range(2))
    host.post(f"{game}/tap", game, key="3")
    assert host.client.post(f"{game}/hands/1", data={**first, **HAND}).status_code == 303
    assert host.client.post(f"{game}/hands/1", data={**second, **HAND, "bid0": "9"}).status_code == 409
    assert loaded(game).sheet.totals == (70, 60)


def test_a_correction_can_end_the_game_early_and_undo_brings_hands_back(host, start, loaded):
    game = start("4 3 3 3/6 7", "7 6/7 6", target=70)
    host.post(f"{game}/hands/1", **HAND)
    assert ([row.counted for row in loaded(game).sheet.rows], "not counted" in host.read(game)) == ([True, False], True)
    host.post(f"{game}/tap", game, key="undo")
    assert [row.counted for row in loaded(game).sheet.rows] == [True, True]


def test_names_dealer_stopping_and_rematch(host, start, loaded):
    game = start("7 6/7 6")
    host.post(f"{game}/details", player0="Annie", player1="Ben", player2="Cal", player3="Dee", dealer="0", team0="Aces")
    host.post(f"{game}/stop", team="0")
    assert "Ben & Dee win Aces conceded." in host.read(game)
    rematch = loaded(host.post(f"{game}/rematch", game).location).game
    assert (rematch.table, rematch.dealer, rematch.hands, rematch.stop) == (loaded(game).game.table, 1, (), None)


def test_a_full_disk_says_so_and_the_entry_can_be_retried(host, start, store, loaded):
    game = start("7 6/7 6")
    form = {**host.form(f"{game}/hands/1"), **HAND, "notes": "\n".join(["n" * 400] * 40)}
    store.connections.value("PRAGMA max_page_count = 1")
    refused = host.client.post(f"{game}/hands/1", data=form)
    assert (refused.status_code, "disk is full" in words(refused), loaded(game).version) == (503, True, 2)
    store.connections.value("PRAGMA max_page_count = 100000")
    assert (host.client.post(f"{game}/hands/1", data=form).status_code, loaded(game).version) == (303, 3)


def test_refused_names_and_options_keep_what_was_typed(host, start):
    typed = {"player0": "Ben", "player1": "Ben", "team1": "Aces", "dealer": "1", "title": "Lake", "date": "2026-12-18"}
    response = host.post(f"{start()}/details", refused=422, by_player="on", **typed)
    assert Fields(response).of(*typed, "by_player") == [*typed.values(), "on"]


def test_sending_a_form_back_as_it_was_drawn_changes_nothing(host, start):
    game = start(
        "14 3/7 6/Dealer: Ben/Note: wet  cards", header=f"Title: Lake\nDate: 2026-12-18\n{PLAYERS}\nTeams: A, B"
    )
    for page, more in ((f"{game}/details", {}), (f"{game}/hands/1", {"notes": "wet cards"})):
        assert "Nothing was changed" in words(host.post(page, refused=422, **Fields(host.page(page)).values, **more))

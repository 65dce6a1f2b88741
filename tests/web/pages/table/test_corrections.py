from tests.support.pages import Fields, words
from tests.support.records import PLAYERS

HAND = {"bid0": "4", "bid1": "3", "bid2": "3", "bid3": "3", "took0": "7", "took1": "6", "dealer": "3"}


def test_a_correction_rescores_what_follows_and_shows_in_the_history(host, start, loaded):
    game = start("4 3 3 3/6 7", "7 6/7 6")
    host.post(f"{game}/hands/1", **HAND)
    assert loaded(game).sheet.totals == (140, 120)
    assert "tricks Ann & Cal 7, Ben & Dee 6 (was Ann & Cal 6, Ben & Dee 7)" in host.read(f"{game}/history")


def test_a_refused_correction_keeps_what_was_typed(host, start):
    response = host.post(f"{start('7 6/7 6')}/hands/1", refused=422, **{**HAND, "took0": "8"})
    assert "That makes 14 tricks; a hand has 13" in words(response)
    assert Fields(response).of(*HAND) == list({**HAND, "took0": "8"}.values())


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
    assert "Ben & Dee won Aces conceded." in host.read(game)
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

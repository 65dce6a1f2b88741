from tests.support.pages import Fields, words
from tests.support.records import game_of


def test_rulings_need_a_reason_and_can_be_withdrawn(host, start, loaded):
    game, adjust = start("7 6/7 6"), {"seat": 1, "offence": "adjust", "points": "-30"}
    assert "needs a reason" in words(host.post(f"{game}/ruling", game, refused=422, **adjust))
    host.post(f"{game}/ruling", game, **adjust, reason="late")
    assert loaded(game).sheet.totals == (70, 30)
    host.post(f"{game}/hands/1", withdraw=0)
    assert loaded(game).sheet.totals == (70, 60)


def test_a_forfeit_in_mid_hand_ends_the_game(host, start, loaded):
    game = start("7 6/7 6", "7 6", renege="game")
    host.post(f"{game}/ruling", game, seat=0, offence="renege")
    assert (loaded(game).sheet.outcome.end, loaded(game).sheet.outcome.winner) == ("forfeit", 1)
    assert "forfeited" in host.read(game)
    host.post(f"{game}/hands/2", withdraw=0)
    assert loaded(game).game == game_of("7 6/7 6", "7 6", renege="game")


def test_a_withdrawn_penalty_takes_its_cards_with_it(host, start, loaded):
    game = start("7 6/7 6")
    host.post(f"{game}/ruling", game, seat=1, offence="renege", cards="Trick: AH 2C 5H 6H\nShows Seat 2: 2H")
    assert "Ben reneged" in host.read(f"{game}/settle/replay")
    host.post(f"{game}/hands/1", withdraw=0)
    assert loaded(game).game == game_of("7 6/7 6")


def test_a_ruling_is_previewed_with_its_form_as_it_was_filled_in(host, start):
    typed = {"seat": "1", "hand": "1", "offence": "adjust", "points": "-30", "reason": "late"}
    page = host.page(f"{start('7 6/7 6', '7 6/7 6')}/ruling", **typed)
    assert ("Ben & Dee 120 90" in words(page), Fields(page).of(*typed)) == (True, list(typed.values()))


def test_a_ruling_that_names_no_offence_or_no_seat_is_refused(host, start):
    game = start("7 6/7 6")
    assert "Say how many points" in words(host.post(f"{game}/ruling", game, seat=1, refused=422))
    assert "Choose a seat" in words(host.post(f"{game}/ruling", game, seat=4, offence="renege", refused=422))

from tests.support.records import PLAYERS


def drawn_after_a_win(host, start):
    """Ann and Cal won the game before, against Ben and Dee, and now draw with Eve and Fay."""
    first = start("7 6/7 6", hands=1)
    host.post(f"{first}/next", names="Eve, Fay")
    second = host.post(f"{first}/rematch", first, how="winners stay").location
    host.post(f"{second}/stop", team="")
    return second


def test_after_a_draw_those_waiting_replace_the_team_that_has_sat_longest(host, start, loaded, store):
    game = drawn_after_a_win(host, start)
    for page in (game, f"{game}/next"):
        assert "Ben and Dee sit down for Ann and Cal" in host.read(page)
    third = host.post(f"{game}/rematch", game, how="winners stay").location
    assert loaded(third).game.table.players == ("Ben", "Eve", "Dee", "Fay")
    assert store.games.status(loaded(third).id).waiting == ("Ann", "Cal")


def test_a_player_who_is_behind_those_who_drew_gives_way_first(host, start, loaded):
    game = start(header=f"{PLAYERS}\nRule: teams = solo\nStart: 90 90 40 60\nEnd: called")
    assert loaded(game).sheet.outcome.winner is None
    host.post(f"{game}/next", names="Eve")
    second = host.post(f"{game}/rematch", game, how="winners stay").location
    assert loaded(second).game.table.players == ("Ann", "Ben", "Eve", "Dee")

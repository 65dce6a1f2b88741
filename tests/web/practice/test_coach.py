from tests.support.pages import words


def test_suggesting_a_bid_stores_nothing(host, start, store):
    game, held = start(), "AS KS 3S AH 2H 5H 7C 8C 2C 3D 4D 9D"
    before = store.listings.last_change()
    response = host.post(f"{game}/coach", held=held, do="add:6D")
    assert ("Bid 3" in words(response), store.listings.last_change()) == (True, before)
    assert "Set-Cookie" not in response.headers
    assert "only knows four players" in host.read(f"{start(teams='solo')}/coach")


def test_a_hand_that_bids_itself_gets_no_suggestion(host, start):
    rules, held = "Rules: jokers\nPlayers: Ann, Ben, Cal, Dee", "AS KS 3S AH 3H 5H 7C 8C 3C 3D 4D 9D"
    assert "This hand bids itself" in host.read(f"{start(header=rules)}/coach")
    assert "the hand is worth" in words(host.post(f"{start('/7 6', header=rules)}/coach", held=held, do="add:6D"))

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


def test_a_suggested_nil_says_what_to_pass(host, start):
    game = start(nil_pass=2)
    response = host.post(f"{game}/coach", held="AS 3S 2S 7H 4H 2H 8C 5C 3C 2C KD 6D", do="add:3D")
    assert "Bid Nil" in words(response)
    assert "pass your partner the ace of spades and the king of diamonds" in words(response)


def test_mirrors_is_answered_with_the_count_of_spades(host, start):
    game = start(header="Rules: mirrors\nPlayers: Ann, Ben, Cal, Dee")
    response = host.post(f"{game}/coach", held="AS KS 3S AH 2H 5H 7C 8C 2C 3D 4D 9D", do="add:6D")
    assert "Bid 3 The bid is your count of spades, and you hold 3 spades." in words(response)

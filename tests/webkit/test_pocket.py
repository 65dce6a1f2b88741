from tests.support.pocket.apple import pass_for_an_ipad
from tests.support.pocket.searches import FOLLOW, long_claim


def test_the_pocket_edition_plays_a_whole_game_with_its_host_stopped(pocket):
    phone, host = pocket
    # Pyodide calls functions in another way on an iPhone or iPad.
    pass_for_an_ipad(host)
    phone.open("")
    phone.sees("This browser may erase your games")
    host.stop()
    phone.browser.refresh()
    phone.tap("Got it", "New game")
    phone.sees("Start the game")
    phone.fill(player0="Ann", player1="Ben", player2="Cal", player3="Dée")
    phone.tap("Start the game", 4, 3, "Nil", 5, 5, 0)
    phone.totals_are(141, 80)
    phone.tap("Settle it")
    phone.sees("Who won this")
    phone.browser.refresh()
    phone.sees("Who won this")
    phone.run("top.history.back()")
    phone.tap(4, "Nil", 4, 9, "Undo", 8, 9, 0, "Nil", 1, 9, 2, 10, 0)
    phone.totals_are(513, 30)
    phone.tap("Print")
    phone.sees("The print dialog")
    phone.tap("‹ Back")
    phone.totals_are(513, 30)

    phone.open("licenses.txt")
    phone.open("")
    phone.totals_are(513, 30)
    phone.sees("Ann & Cal win")
    host.start()


def test_typed_names_outlast_a_reload_and_a_search_gives_way(pocket):
    phone, host = pocket
    pass_for_an_ipad(host)
    phone.open("")
    phone.tap("Got it")
    phone.run("top.location.hash = '/games/new'")
    phone.sees("Start the game")
    phone.fill(player0="Zoë")
    phone.browser.refresh()
    phone.tap("Start the game")
    phone.sees("Zoë")
    phone.run(f"({FOLLOW})(arguments[0])", f"{host.url}games/{phone.game()}{long_claim()}")
    phone.until(lambda: phone.run("return !top.document.getElementById('working').hidden"), "the search")
    phone.tap(2, 3, 4, 3, 7)
    phone.totals_are(61, 60)

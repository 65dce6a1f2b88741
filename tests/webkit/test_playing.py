WIDTH_AND_COLOR_OF_THE_WINNERS_CARD = """
const picture = document.querySelector("dialog img");
const canvas = Object.assign(document.createElement("canvas"), { width: 1080, height: 600 }).getContext("2d");
canvas.drawImage(picture, 0, 0);
return [picture.naturalWidth, ...canvas.getImageData(300, 365, 1, 1).data.slice(0, 3)];"""


def test_a_whole_game(phone, store):
    phone.tap("New game")
    phone.sees("Start the game")
    phone.fill(player0="Ann", player1="Ben", player2="Cal", player3="Dée")
    phone.tap("Start the game")
    game = phone.game()
    phone.tap(4, 3, "Nil", 5, 5, 0)
    phone.totals_are(141, 80)
    phone.tap(4, "Nil", 4, 9, "Undo", 8, 9, 0)
    phone.totals_are(322, 0)
    phone.tap("Nil", 1, 9, 2, 10, 0)
    phone.totals_are(513, 30)
    phone.sees("Ann & Cal win")
    assert store.games.load(game).sheet.totals == (513, 30)
    phone.tap("Share")
    phone.sees("Save")
    assert phone.run(WIDTH_AND_COLOR_OF_THE_WINNERS_CARD) == [1080, 255, 253, 246]
    phone.tap("Close", "Rematch")
    phone.totals_are(0, 0)
    phone.sees("Ben & Dée")


def test_taps_wait_while_the_server_is_dead_and_arrive_once(phone, server, store, start):
    phone.open(start())
    game = phone.game()
    assert phone.run("return isSecureContext") is False
    server.kill()
    phone.tap(4, 3, "Nil", 5, 5, 0, 3, 4, 2, 3, 7)
    phone.sees("not yet saved")
    server.start()
    phone.totals_are(211, 131)
    phone.browser.refresh()
    phone.totals_are(211, 131)
    sheet = store.games.load(game).sheet
    assert (sheet.totals, len(sheet.rows)) == ((211, 131), 2)


def test_back_then_start_the_game_starts_another(phone, store):
    phone.open("/games/new")
    phone.run("window.keptInMemory = true")
    phone.tap("Start the game")
    first = phone.game()
    phone.tap(3, 3, 3, 3, 7)
    phone.totals_are(61, 60)
    phone.browser.back()
    phone.sees("Start the game")
    assert phone.run("return window.keptInMemory"), "the form must come from the back-forward cache"
    phone.tap("Start the game")
    assert phone.game() != first
    phone.totals_are(0, 0)
    assert len(store.listings.all_ids()) == 2


def test_a_form_sent_twice_starts_one_game(phone, store):
    phone.open("/games/new")
    # The first is sent, but its answer never shows.
    phone.run("""const body = new URLSearchParams([...new FormData(document.forms[0]), ["do", "start"]]);
        return fetch("/games/new", {method: "POST", body}).then(() => null)""")
    phone.tap("Start the game")
    assert store.listings.all_ids() == [phone.game()]


def test_back_then_save_makes_a_correction_that_was_undone_again(phone, store, start):
    game = start("7 6/7 6")
    phone.open(f"{game}/hands/1")
    phone.fill(notes="Ben dealt out of turn")
    phone.tap("Save the correction")
    phone.tap("Undo")
    phone.sees("Redo")
    # A correction is undone by a form, so the game's page is in the history twice.
    phone.browser.back()
    phone.sees("Undone")
    phone.browser.back()
    phone.tap("Save the correction")
    assert "out of turn" in repr(store.games.load(phone.game()).game)


def test_cards_wait_while_the_server_is_dead_and_settle_a_renege(phone, server, start):
    def cards(text):
        return [f"{card}\ufe0e" for card in text.split()]

    phone.open(f"{start('7 6')}/settle/piles")
    phone.tap(*cards("K♥ 5♥ 9♥"))
    server.kill()
    phone.tap(*cards("3♠ A♥ 3♥ 6♥ 2♥"))
    phone.sees("your cards wait on this phone")
    server.start()
    phone.sees("Book 3 won by Ann & Cal")
    phone.tap("Done", "No, or not sure", "A heart, not sure which")
    for question in ("Was this book played before", "Did Dee deal", "Did Cal play the 3 of spades"):
        phone.sees(question)
        phone.tap("Yes, we agree")
    phone.sees("Cal reneged")


def test_a_trick_of_practice(phone):
    phone.open("/practice/journey/follow-suit")
    phone.tap("Deal")
    phone.sees("Your turn")
    phone.tap("Hint")
    phone.until(lambda: phone.run("return document.querySelector('.hinted')"), "a hint").click()
    phone.sees("won the trick")
    assert phone.run("return document.querySelector('.played .card').getBoundingClientRect().width") > 40

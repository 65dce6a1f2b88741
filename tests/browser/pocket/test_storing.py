"""Nothing that was acknowledged is lost, and nothing is acknowledged that was not stored."""

from playwright.sync_api import expect

from tests.support.pocket.kills import kill_while_tapping
from tests.support.records import game_of

WARNING = "This browser may erase your games"


def limit_storage(phone, host, size=None):
    session = phone.tab.context.new_cdp_session(phone.tab)
    limit = {} if size is None else {"quotaSize": size}
    session.send("Storage.overrideQuotaForOrigin", {"origin": f"http://127.0.0.1:{host.port}", **limit})
    return session


def test_killing_the_browser_loses_nothing(device, tmp_path):
    tally = kill_while_tapping(device, tmp_path, 2)
    assert tally.pop("acknowledged") >= 2
    assert tally == {"lost": 0, "doubled": 0, "damaged": 0, "reopened_elsewhere": 0}


def test_a_full_store_says_so_shows_no_unsaved_score_and_catches_up(device, host):
    phone = device.launch()
    phone.new_game()
    phone.tap(2, 3, 4, 3, 7)
    phone.totals_are(61, 60)
    game = phone.tab.url.partition("#")[2]
    # Chromium remembers for a while how much room it found, so the limit is set in a new one.
    device.close()
    device.start()
    session = limit_storage(device.tab("licenses.txt"), host, 1)
    phone = device.launch()
    phone.tap(2, 3, 4, 3, 7)
    phone.sees("This phone's storage is full")
    phone.sees("5 taps are kept on this phone")
    phone.totals_are(61, 60)

    phone.go(f"{game}/details")
    phone.page.locator("[name=title]").fill("Friday")
    phone.tap("Save")
    phone.shell.sees("This phone's storage is full")
    expect(phone.page.locator("[name=title]")).to_have_value("Friday")
    phone.go("/backups")
    with phone.tab.expect_download():
        phone.follow("Back up now")
    phone.shell.tap("Yes, I have it")
    expect(phone.tab.locator("#cover")).to_be_hidden()

    session.send("Storage.overrideQuotaForOrigin", {"origin": f"http://127.0.0.1:{host.port}"})
    phone.go(game)
    phone.totals_are(122, 120)
    phone.tab.reload()
    phone.ready().totals_are(122, 120)


def test_a_second_tab_waits_and_the_first_stops_when_it_takes_over(device):
    first = device.launch()
    first.new_game()
    second = device.tab()
    second.shell.sees("Opened in another tab")
    first.tap(2, 3, 4, 3, 7)
    first.totals_are(61, 60)
    first.tab.reload()
    first.ready().totals_are(61, 60)

    second.shell.tap("Use it here")
    first.shell.sees("Opened in another tab")
    expect(first.tab.locator("iframe")).to_have_count(0)
    second.ready().tap(2, 3, 4, 3, 7)
    second.totals_are(122, 120)
    first.shell.tap("Use it here")
    first.ready().totals_are(122, 120)


def test_a_tab_that_missed_losing_its_lock_builds_on_what_the_other_stored(device, store):
    games = ["/games/" + store.games.import_game(game_of(target=target))[0] for target in (300, 400)]
    device.context.add_init_script("if (isSecureContext) navigator.locks.request = async (...given) => given.at(-1)()")
    tabs = [device.launch(store.folder.database), device.launch()]
    for phone, game in zip(tabs, games, strict=True):
        phone.go(game)
        phone.tap(2, 3, 4, 3, 7)
        phone.totals_are(61, 60)
        phone.tab.close()
    phone = device.launch()
    for game in games:
        phone.go(game)
        phone.totals_are(61, 60)


def test_lasting_storage_is_asked_for_and_a_refusal_is_said_again_once_there_is_a_game_to_lose(device):
    device.context.add_init_script(
        "if (isSecureContext) navigator.storage.persist = async () => !(top.wasAsked = true)"
    )
    phone = device.tab("#/games/new").ready()
    phone.sees(WARNING)
    assert phone.tab.evaluate("wasAsked")
    phone.tap("Got it")
    expect(phone.page.get_by_text(WARNING)).to_have_count(0)
    phone.tab.reload()
    phone.ready().sees("You play Spades")
    expect(phone.page.get_by_text(WARNING)).to_have_count(0)

    phone.new_game()
    phone.go("/")
    phone.sees(WARNING)
    phone.follow("Keep them safe")
    phone.sees("Add Scorekeeper to your home screen")


def test_an_app_on_an_iphones_home_screen_is_not_warned(device):
    device.context.add_init_script("navigator.standalone = true")
    phone = device.launch()
    phone.sees("You play Spades")
    expect(phone.page.get_by_text(WARNING)).to_have_count(0)

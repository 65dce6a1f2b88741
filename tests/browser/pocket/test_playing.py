"""A night at the table, with no server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pocket.site import Host
from tests.support.records import game_of

WATCH_PROGRESS = """if (window === top) new MutationObserver(() => {
  const { value } = document.getElementById("progress") ?? {};
  if (value) console.log(`progress ${value}`);
}).observe(document, { subtree: true, attributes: true });"""
COUNT_WAKE_LOCKS = """top.locks ??= [];
if (isSecureContext) navigator.wakeLock.request = async () => {
  if (!top.isTapped) throw new DOMException("", "NotAllowedError");
  top.locks.push(location.pathname);
  return { released: false };
};
addEventListener("pointerdown", () => (top.isTapped = true));"""


@pytest.mark.parametrize("path", ["", "a folder/spädes/"])
def test_a_whole_game_is_played_and_found_again_with_the_host_stopped(site, new_device, tmp_path, path):
    with Host(site, tmp_path / "other", path) as host:
        device = new_device(host.url.replace(" ", "%20").replace("ä", "%C3%A4"))
        device.context.add_init_script(WATCH_PROGRESS)
        shown = []
        device.context.on("console", lambda message: shown.extend(re.findall(r"progress (\S+)", message.text)))
        device.launch()
    assert (len(set(shown)) > 5, sorted(shown, key=float), shown[-1]) == (True, shown, "1")

    device.close()
    device.start()
    phone = device.launch()
    phone.new_game()
    phone.play_to_the_end()
    phone.sees("Rematch")

    device.close()
    device.start()
    phone = device.tab()
    expect(phone.tab.locator("#glance td")).to_have_text(["520", "−80"])
    phone.ready().totals_are(520, -80)
    phone.go("/history")
    phone.sees("1 game")


def test_a_renege_is_called_proved_and_penalized(device):
    phone = device.launch()
    phone.new_game()
    phone.tap(2, 3, 4, 3, 7)
    phone.totals_are(61, 60)
    phone.follow("Settle it")
    phone.page.get_by_role("radio", name="Seat 3").click()
    phone.tap("Hearts", "king of hearts", "5 of spades", "7 of hearts")
    for question in ("did Seat 3 play the 5 of spades", "Did Seat 3 still have the 7 of hearts"):
        phone.sees(question)
        phone.tap("Yes, we agree")
    phone.sees("Seat 3 reneged")
    phone.tap("Apply the penalty")
    phone.totals_are(-60, 60)


def test_back_forward_reload_and_reopening_return_to_where_the_user_was(device):
    phone = device.launch()
    phone.new_game()
    phone.tap(2, 3, 4, 3, 7)
    phone.totals_are(61, 60)
    phone.follow("Settle it")
    phone.follow("Who won this trick")
    phone.pick("AH 2H")
    phone.tab.reload()
    expect(phone.ready().page.locator("#picker [name=a]")).to_have_value("AH 2H")
    phone.tab.go_back()
    expect(phone.tab).to_have_title(re.compile("^Settle it"))
    phone.tab.go_back()
    phone.totals_are(61, 60)
    phone.tab.go_forward()
    expect(phone.tab).to_have_title(re.compile("^Settle it"))
    phone.tab.close()

    phone = device.launch()
    expect(phone.tab).to_have_title(re.compile("^Settle it"))
    phone.go("/learn")
    phone.frame.evaluate("scrollTo(0, 400)")
    phone.go("/")
    phone.tab.go_back()
    expect(phone.tab).to_have_title(re.compile("^How to play"))
    assert phone.frame.evaluate("scrollY") == 400

    phone.tab.goto(f"{device.url}history?q=seat")
    phone.ready().sees("1 game found")


def test_forms_correct_a_hand_and_a_posted_page_is_never_sent_again(device, store):
    game = "/games/" + store.games.import_game(game_of("2 3 4 3/7 6"))[0]
    phone = device.launch(store.folder.database)
    phone.go(game)
    phone.page.get_by_text("Menu", exact=True).click()
    phone.follow("Fix hand 1")
    expect(phone.page.locator("#correct")).to_be_in_viewport()

    phone.go(f"{game}/rules")
    phone.page.locator('[name="rule.nil"]').fill("50")
    phone.tap("See the new scores")
    phone.sees("After")
    phone.tab.reload()
    phone.ready().sees("See the new scores")
    phone.go(game)
    phone.totals_are(61, 60)
    phone.tap("Undo")
    phone.totals_are(0, 0)


def test_the_screen_stays_awake_in_a_game_even_where_that_takes_a_tap(device, store):
    game = "/games/" + store.games.import_game(game_of())[0]
    device.context.add_init_script(COUNT_WAKE_LOCKS)
    phone = device.launch(store.folder.database)
    phone.go(game)
    phone.tap(2, 3)
    phone.go(f"{game}/settle")
    phone.go("/")
    assert [path.partition("/spades")[2] for path in phone.tab.evaluate("locks")] == [game, f"{game}/settle"]


def test_a_game_bears_the_date_of_the_phones_own_time_zone(new_device):
    phone = new_device(timezone_id="Pacific/Kiritimati").launch()
    phone.new_game()
    phone.follow("Home")
    phone.sees("Continue")
    phone.sees(phone.tab.evaluate("new Date().toLocaleDateString('en-US', {dateStyle: 'long'})"))

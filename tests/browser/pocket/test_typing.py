"""Half-typed text is still there, whatever makes the app start again."""

import pytest
from playwright.sync_api import expect

from tests.support.records import game_of

SHEET = 'Players: Ann, <b>Ben</b>, Cal, "Dee"\nHand 1\nBids: 2 3 4 3\nTook: 7 6\n# </textarea>'
KEPT = """async () => {
  const { readNote } = await import("./storage.js");
  return JSON.stringify(await readNote("typed")) ?? "";
}"""


def field(phone, name):
    return phone.page.locator(f"[name={name}]")


def reload(phone, device, host):
    phone.tab.reload()
    return phone


def come_back_out_of_memory(phone, device, host):
    with phone.tab.expect_event("load"):
        phone.tab.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    return phone


def lose_the_tab(phone, device, host):
    phone.tab.evaluate(KEPT)
    device.kill()
    device.start()
    return device.tab()


def take_over_in_another_tab(phone, device, host):
    second = device.tab()
    second.shell.tap("Use it here")
    phone.shell.sees("Opened in another tab")
    return second


def lose_python(phone, device, host):
    [worker] = phone.tab.workers
    worker.evaluate("setTimeout(() => { throw new Error('Out of memory'); })")
    phone.shell.sees("Scorekeeper has stopped")
    phone.shell.tap("Try again")
    device.faults[:] = [fault for fault in device.faults if "Out of memory" not in fault]
    return phone


def find_an_update(phone, device, host):
    host.publish({"settings.json": b'{"laptopUrl": "https://example.invalid/"}'})
    phone.relaunch()
    phone.tab.reload()
    return phone


def go_away_and_back(phone, device, host):
    phone.go("/history")
    phone.tab.go_back()
    return phone


RESTARTS = (
    reload,
    come_back_out_of_memory,
    lose_the_tab,
    take_over_in_another_tab,
    lose_python,
    find_an_update,
    go_away_and_back,
)


def test_names_half_typed_into_a_new_game_outlast_every_restart(device, host):
    phone = device.launch()
    phone.go("/games/new")
    field(phone, "player0").fill("Zoë")
    for restart in RESTARTS:
        field(phone, "player1").fill(restart.__name__[:12])
        phone = restart(phone, device, host).ready()
        expect(field(phone, "player0"), restart.__name__).to_have_value("Zoë")
        expect(field(phone, "player1"), restart.__name__).to_have_value(restart.__name__[:12])
    phone.tap("Start the game")
    phone.totals_are(0, 0)
    phone.sees("Zoë")
    assert "Zoë" not in phone.tab.evaluate(KEPT)
    phone.tab.reload()
    phone.ready().totals_are(0, 0)


def test_a_form_that_was_redrawn_comes_back_whole_and_a_fresh_visit_starts_afresh(device):
    phone = device.launch()
    phone.go("/games/new")
    field(phone, "player0").fill("Zoë")
    phone.page.locator("button[value=edit]").click()
    phone.page.get_by_label("What score wins?").fill("300")
    phone.idle()
    phone.tab.reload()
    expect(phone.ready().page.get_by_label("What score wins?")).to_have_value("300")
    expect(field(phone, "player0")).to_have_value("Zoë")

    phone.follow("Scorekeeper")
    phone.follow("New game")
    expect(field(phone, "player0")).not_to_have_value("Zoë")
    phone.tab.reload()
    expect(field(phone.ready(), "player0")).not_to_have_value("Zoë")


@pytest.mark.parametrize("is_previewed", [False, True])
def test_a_pasted_sheet_outlasts_a_reload(device, is_previewed):
    phone = device.launch()
    phone.go("/import")
    field(phone, "pasted").fill(f"\n{SHEET}")
    if is_previewed:
        phone.tap("Preview")
        phone.sees("Pasted text")
    shown = field(phone, "pasted").input_value()
    assert shown.endswith(SHEET)
    phone.tab.reload()
    expect(field(phone.ready(), "pasted")).to_have_value(shown)


def test_text_that_comes_back_is_for_its_own_page_only(device, store):
    games = [store.games.import_game(game_of(target=target))[0] for target in (300, 400)]
    phone = device.launch(store.folder.database)
    phone.go(f"/games/{games[0]}/details")
    field(phone, "title").fill("Friday")
    phone.go(f"/games/{games[1]}/details")
    expect(field(phone, "title")).to_have_value("")
    phone.tab.go_back()
    expect(field(phone, "title")).to_have_value("Friday")
    phone.tap("Save")
    phone.totals_are(0, 0)
    phone.sees("Friday")

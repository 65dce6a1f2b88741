from playwright.sync_api import expect


def start_a_knockout_on_the_clock(device, *teams):
    phone = device.launch()
    phone.follow("Tournament")
    phone.page.get_by_label("Teams One per line").fill("\n".join(teams))
    phone.page.get_by_label("Lose once").check()
    expect(phone.page.get_by_role("textbox", name="Everyone plays")).to_have_count(0)
    phone.tap("Check the teams", "They are teams", "Start the tournament")
    phone.page.get_by_label("min", exact=True).fill("30")
    phone.tap("Start the clock")
    expect(phone.page.get_by_role("timer")).to_contain_text("29:5")
    return phone


def test_a_tournament_is_run_from_slips_and_outlasts_a_relaunch(device):
    phone = start_a_knockout_on_the_clock(device, "Aces", "Kings", "Queens")
    for winner, loser in (("Queens", "Kings"), ("Queens", "Aces")):
        phone.follow("Table 1")
        phone.page.get_by_label(winner, exact=True).fill("500")
        phone.page.get_by_label(loser, exact=True).fill("320")
        phone.tap("Save the result")
        phone.sees(f"{winner} beat {loser}")
        phone.relaunch()
    phone.sees("Champions")
    phone.follow("Print")
    expect(phone.tab.get_by_role("button", name="Print")).to_be_visible()


def test_the_tv_page_calls_time_with_no_server_to_tell_it(device):
    phone = start_a_knockout_on_the_clock(device, "Aces", "Kings")
    phone.follow("TV page")
    phone.sees("Who plays where")
    # Python reads the time from its worker.
    phone.tab.workers[0].evaluate("() => { const now = Date.now; Date.now = () => now() + 31 * 60_000; }")
    phone.sees("Time!")

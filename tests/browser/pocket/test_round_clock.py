from playwright.sync_api import expect


def test_the_tv_page_calls_time_with_no_server_to_tell_it(device):
    phone = device.launch()
    phone.follow("Tournament")
    phone.page.get_by_label("Teams One on each line").fill("Aces\nKings")
    phone.page.get_by_label("Lose once").check()
    expect(phone.page.get_by_label("Games for each team")).to_have_count(0)
    phone.tap("Check the teams", "They are teams", "Start with the draw")
    phone.page.get_by_label("min", exact=True).fill("30")
    phone.tap("Start the clock")
    expect(phone.page.get_by_role("timer")).to_contain_text("29:5")
    phone.follow("TV page")
    phone.sees("Who plays where")
    # Python reads the time from its worker.
    phone.tab.workers[0].evaluate("() => { const now = Date.now; Date.now = () => now() + 31 * 60_000; }")
    phone.sees("Time!")

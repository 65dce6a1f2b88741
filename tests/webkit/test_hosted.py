from tests.support.hosted import ForkedHost
from tests.support.no_signal import IS_KEPT, OFFLINE, stopped
from tests.support.webkit import open_webkit
from tests.webkit.conftest import Phone


def test_a_hosts_game_reloads_with_the_host_stopped_and_its_taps_arrive(driver, tmp_path):
    with ForkedHost(tmp_path / "host") as host, open_webkit(driver) as browser:
        browser.set_window_size(390, 844)
        phone = Phone(browser, host.url)
        phone.open("/")
        phone.tap("New game", "Start the game", 3, 3, 3, 3, 7)
        phone.totals_are(61, 60)
        phone.until(lambda: phone.run(f"return ({IS_KEPT})()"), "the page to be kept")
        with stopped(host):
            browser.refresh()
            phone.sees(OFFLINE)
            phone.totals_are(61, 60)
            phone.tap(4, 2)
            phone.open("/")
            phone.sees("Last seen")
            phone.run("document.querySelector('#current a').click()")
            phone.sees("2 taps are kept on this phone")
            phone.tap(4, 2, 5)
        phone.totals_are(102, 140)
        phone.until(lambda: OFFLINE not in phone.text(), "the page to be live")

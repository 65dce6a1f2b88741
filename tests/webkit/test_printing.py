from selenium.webdriver.common.by import By


def test_the_scorecard_fills_a_window_of_its_own(phone, start):
    phone.open(start("4 3 nil 5/5 3 0 5", hands=1))
    browser, game = phone.browser, phone.browser.current_window_handle
    phone.tap("Print")
    (scorecard,) = phone.until(lambda: set(browser.window_handles) - {game}, "a second window")
    browser.switch_to.window(scorecard)
    (viewer,) = phone.until(lambda: browser.find_elements(By.TAG_NAME, "iframe"), "the PDF viewer")
    size = "return [arguments[0].offsetWidth - innerWidth, arguments[0].offsetHeight - innerHeight]"
    phone.until(lambda: phone.run(size, viewer) == [0, 0], "the viewer to fill the window")
    browser.switch_to.frame(viewer)
    phone.sees("Ann & Cal win")
    browser.switch_to.window(game)
    phone.totals_are(141, 80)

import os
import shutil

import pytest
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchFrameException,
    NoSuchWindowException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from scripts.bootstrap import WEBKIT_PROGRAMS
from tests.support.forked import ForkedServer
from tests.support.phone import IS_SAVING
from tests.support.pocket.site import Host
from tests.support.records import game_of
from tests.support.relay import relay_to
from tests.support.serving import PLAIN_HTTP_NAME
from tests.support.webkit import PATIENCE_SECONDS, open_webkit, webkit_driver

# Redrawn, not yet drawn, or still under the double-tap guard. None of these has clicked anything.
# The driver reports a frame that is replaced while it looks as a missing window.
NOT_YET = (
    NoSuchFrameException,
    NoSuchWindowException,
    StaleElementReferenceException,
    ElementNotInteractableException,
    ElementClickInterceptedException,
)


class Phone:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address
        self.run = browser.execute_script

    def open(self, path):
        self.browser.get(self.address + path)
        self.until(lambda: self.browser.execute_script("return document.readyState") == "complete", "the whole page")

    def until(self, condition, wanted):
        try:
            return WebDriverWait(self.browser, PATIENCE_SECONDS, 0.05, NOT_YET).until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"Waited in vain for {wanted} at {self.browser.current_url}:\n{self.text()}")

    def text(self):
        return " ".join(self.run("return document.body?.innerText ?? ''").split())

    def tap(self, *names):
        for name in names:
            self.until(lambda name=name: self._click(name), f"“{name}” to tap")

    def _click(self, name):
        if self.run("return document.readyState != 'complete' || !!document.querySelector('.tap-patch')"):
            return False
        path = f'//*[self::button[not(@disabled)] or self::a or self::summary][normalize-space()="{name}"]'
        control = next((each for each in self.browser.find_elements(By.XPATH, path) if each.is_displayed()), None)
        if control:
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
        return control

    def fill(self, **fields):
        for name, text in fields.items():
            self.browser.find_element(By.NAME, name).send_keys(text)

    def sees(self, text):
        self.until(lambda: text.lower() in self.text().lower(), f"“{text}”")

    def totals_are(self, *totals):
        script = "return [...document.querySelectorAll('.total .score')].map((each) => each.textContent)"
        self.until(lambda: self.run(script) == [str(total).replace("-", "−") for total in totals], totals)
        self.until(lambda: not self.run(f"return {IS_SAVING}"), "the last tap to be saved")

    def game(self):
        """The id of the game on the screen, once there is one."""
        return self.until(lambda: self.run("return document.body?.dataset.game"), "a game")


class Pocket(Phone):
    """Looks into whichever frame the shell is showing."""

    def __init__(self, browser, address):
        super().__init__(browser, address)
        self.run = self._run_in_frame

    def _run_in_frame(self, *script):
        self.browser.switch_to.default_content()
        for frame in self.browser.find_elements(By.CSS_SELECTOR, "#shell:not([hidden]) iframe:not(.arriving)"):
            self.browser.switch_to.frame(frame)
        return self.browser.execute_script(*script)


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    if missing := [name for name in WEBKIT_PROGRAMS if not shutil.which(name)]:
        give_up = pytest.fail if os.environ.get("SCOREKEEPER_NEEDS_WEBKIT") else pytest.skip
        give_up(f"The WebKit tests need {', '.join(missing)}. On Debian or Ubuntu, scripts/test.py installs them.")
    with webkit_driver(tmp_path_factory.mktemp("webkit")) as address:
        yield address


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path / "data", "--lan") as running:
        yield running


@pytest.fixture
def pocket(driver, site, tmp_path):
    """A phone with the pocket edition's address, under a sub-path."""
    with Host(site, tmp_path / "www", "spades/") as host, open_webkit(driver) as browser:
        browser.set_window_size(390, 844)
        yield Pocket(browser, host.url), host


@pytest.fixture
def phone(driver, server):
    """The host's phone, on plain http."""
    with relay_to(server.port) as proxy_port, open_webkit(driver, proxy_port) as browser:
        browser.set_window_size(390, 844)
        opened = Phone(browser, f"http://{PLAIN_HTTP_NAME}:{server.port}")
        opened.open(server.host_path)
        yield opened


@pytest.fixture
def start(server, store):
    return lambda *hands, **options: "/games/" + store.games.import_game(game_of(*hands, **options))[0]

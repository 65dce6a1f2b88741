from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from scorekeeper.store import Store
from tests.support.chromium import PHONE, launch_chromium
from tests.support.records import game_of
from tests.support.serving import PLAIN_HTTP_NAME, Server

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=str(name), exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def pick(self, cards):
        for card in cards.split():
            self.page.locator(f'[value="add:{card}"]').click()
        self.idle()

    def idle(self):
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def no_longer_sees(self, locator):
        """It must still be there: Playwright calls an element hidden when nothing matches at all."""
        expect(locator).to_be_attached()
        expect(locator).to_be_hidden()

    def totals_are(self, *totals):
        expect(self.page.locator(".total .score")).to_have_text([str(total).replace("-", "−") for total in totals])


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as chromium:
        yield chromium


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--lan") as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    """A phone on plain http. The test fails on any crash, script error or breach of the content security policy."""
    contexts, faults = [], []

    def make(path=None, link=None, **options):
        context = browser.new_context(**{**PHONE, **options}, base_url=f"http://{PLAIN_HTTP_NAME}:{server.port}")
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        context.on("response", lambda response: response.status == 500 and faults.append(response.url))
        contexts.append(context)
        page = context.new_page()
        assert page.goto(link or server.host_path).ok
        if path:
            assert page.goto(path).ok
        return Phone(page)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def store(server, tmp_path):
    with closing(Store(tmp_path / "data")) as opened:
        yield opened


@pytest.fixture
def games(store):
    return store.games


@pytest.fixture
def start(games):
    return lambda *hands, **options: "/games/" + games.import_game(game_of(*hands, **options))[0]

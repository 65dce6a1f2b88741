from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from scorekeeper.store import Store
from tests.support.chromium import PHONE, launch_chromium
from tests.support.forked import ForkedServer
from tests.support.phone import PATIENCE_MS, Phone
from tests.support.records import game_of
from tests.support.serving import PLAIN_HTTP_NAME


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as chromium:
        yield chromium


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path / "data", "--lan") as running:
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

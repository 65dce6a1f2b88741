import pytest

from tests.support.chromium import PHONE
from tests.support.hosted import ForkedHost
from tests.support.phone import PATIENCE_MS, Phone


@pytest.fixture
def host_server(tmp_path):
    """It serves the pocket edition once a test has put one in `tmp_path / "pocket"`."""
    with ForkedHost(tmp_path / "host", "--pocket", str(tmp_path / "pocket")) as running:
        yield running


@pytest.fixture
def new_phone(browser, host_server):
    """A phone that has never been here. The test fails on any crash, script error or breach of the content policy."""
    contexts = []
    faults = []

    def make(path="/", **options):
        context = browser.new_context(**{**PHONE, **options}, base_url=host_server.url)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        context.on("response", lambda response: response.status == 500 and faults.append(response.url))
        contexts.append(context)
        page = context.new_page()
        assert page.goto(path).ok
        return Phone(page)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def new_group(new_phone):
    """Starts a game from the front page, on a new phone or the one given. Returns the phone, at the keypad."""

    def start(phone=None):
        if phone:
            phone.page.goto("/")
        phone = phone or new_phone()
        phone.follow("New game")
        phone.tap("Start the game")
        phone.totals_are(0, 0)
        phone.page.wait_for_load_state()
        return phone

    return start

"""How a page asks when it has no stream. Its clock stands still, and its random numbers are chosen."""

from datetime import datetime, timedelta

import pytest

from scorekeeper.host.limits import MOST_STREAMS_OF_A_GROUP
from tests.support.hosted import GroupVisitor
from tests.support.serving import EventStream
from tests.support.visitor import taps_of_hand

WATCH_REQUESTS = """
    window.asked = [];
    window.EventSource = class extends EventSource {
        constructor(address) {
            super(address);
            asked.push("stream");
            window.spoke = new Promise(done => this.addEventListener("message", done));
            window.failed = new Promise(done => this.addEventListener("error", done));
        }
    };
    const send = window.fetch;
    window.fetch = (address, options) => asked.push("fetch") && send(address, options);
"""


@pytest.fixture
def owner(host_server):
    visitor = GroupVisitor(host_server.port)
    visitor.game = visitor.new_group()
    return visitor


@pytest.fixture
def watching(new_phone, owner):
    def open_the_game(luck):
        phone = new_phone(owner.group_links()["member"])
        phone.sees("Continue")
        phone.page.add_init_script(f"{WATCH_REQUESTS}; Math.random = () => {luck};")
        phone.page.clock.install()
        phone.page.clock.pause_at(datetime.now() + timedelta(days=1))
        phone.page.goto(owner.game)
        return phone

    return open_the_game


def asked_after(page, milliseconds):
    page.clock.run_for(milliseconds)
    return page.evaluate("asked.splice(0)")


def test_pages_that_lose_the_host_come_back_at_different_times(watching, host_server):
    early = watching(0.1).page
    late = watching(0.9).page
    for page in (early, late):
        page.evaluate("spoke.then(() => asked.length = 0)")
    host_server.kill()
    for page in (early, late):
        page.evaluate("failed.then(() => null)")
    assert (asked_after(early, 500), asked_after(late, 3500)) == (["fetch"], [])
    assert asked_after(late, 200) == ["fetch"]


def test_a_page_that_is_refused_a_stream_asks_now_and_then(watching, owner):
    streams = [EventStream(owner, f"{owner.game}/version") for _ in range(MOST_STREAMS_OF_A_GROUP)]
    phone = watching(0.5)
    page = phone.page
    page.evaluate("failed.then(() => null)")
    owner.send_taps(owner.game, taps_of_hand(1, "33337", "owner"))
    assert asked_after(page, 1900) == ["stream"]
    page.clock.run_for(100)
    phone.totals_are(61, 60)
    phone.no_longer_sees(page.locator("#offline"))
    assert asked_after(page, 2900) == ["fetch", "fetch"]
    assert asked_after(page, 100) == ["stream"]
    for stream in streams:
        stream.connection.close()

"""How a page listens to the server: when its stream opens and closes, and what it does without one."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

# Counted in the page, because the browser also asks for icons, at times of its own.
WATCH_REQUESTS = """
    window.streams = [];
    window.fetches = [];
    window.EventSource = class extends EventSource {
        constructor(address) {
            super(address);
            streams.push(this);
            this.addEventListener("message", () => this.hasSpoken = true);
        }
    };
    const send = window.fetch;
    window.fetch = (address, options) => fetches.push(address) && send(address, options);
"""
# A tap reaches the server, and its answer is lost only once the stream has told of it.
LOSE_ANSWERS = """() => {
    const send = window.fetch;
    window.fetch = async (address, options) => {
        const news = new Promise(done => streams[0].addEventListener("message", done));
        const answer = await send(address, options);
        if (!options.body) return answer;
        await news;
        throw new TypeError("lost");
    };
}"""
OPEN = 1
CLOSED = 2


@pytest.fixture
def listening(new_phone):
    """Opens a page whose time stands still, and waits for its stream's first message."""

    def open_page(path):
        phone = new_phone()
        phone.page.add_init_script(WATCH_REQUESTS)
        phone.page.clock.install()
        phone.page.clock.pause_at(datetime.now() + timedelta(days=1))
        phone.page.goto(path)
        wait_for_stream(phone.page, 1)
        return phone

    return open_page


def wait_for_stream(page, number):
    page.evaluate(
        """number => streams[number - 1].hasSpoken
            || new Promise(done => streams[number - 1].addEventListener("message", done))""",
        number,
    )


def stream_states(page):
    return page.evaluate("streams.map(stream => stream.readyState)")


def set_hidden(page, is_hidden):
    page.evaluate(
        """value => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_an_idle_page_makes_no_requests(listening, start):
    game = start("7 6/7 6")
    for path in (game, f"{game}/board", "/"):
        page = listening(path).page
        for _ in range(4):
            page.clock.run_for(16_000)
            page.evaluate("streams[0].dispatchEvent(new MessageEvent('ping'))")
        assert (stream_states(page), page.evaluate("fetches")) == ([OPEN], [])


def test_a_hidden_page_closes_its_stream_and_catches_up_when_it_is_shown(listening, new_phone, start):
    game = start("3 3 3 3")
    board = listening(f"{game}/board")
    set_hidden(board.page, True)
    keeper = new_phone(game)
    keeper.tap(7)
    keeper.totals_are(61, 60)
    board.page.clock.run_for(60_000)
    assert (stream_states(board.page), board.page.evaluate("fetches")) == ([CLOSED], [])
    set_hidden(board.page, False)
    board.totals_are(61, 60)


def test_a_stream_that_falls_silent_is_given_up_and_the_page_is_not_lost(listening, start):
    game = start()
    phone = listening(game)
    phone.page.route("**/version?page", lambda route: route.abort())
    phone.page.clock.run_for(20_000)
    phone.sees("The laptop cannot be reached")
    phone.page.get_by_role("link", name="Settle it").press("Enter")
    phone.sees("That has to wait")
    phone.page.unroute_all()
    phone.page.clock.run_for(1000)
    phone.no_longer_sees(phone.page.locator("#offline"))
    assert stream_states(phone.page) == [CLOSED, OPEN]


def test_a_page_follows_again_after_a_refusal_and_after_a_restart(new_phone, start, server):
    game = start("7 6/7 6", "3 3 3 3")
    board = new_phone(f"{game}/board")
    host = new_phone("/history")
    host.page.get_by_role("button", name="Delete").click()
    board.sees("No such game")
    host.tap("Undo")
    board.no_longer_sees(board.page.locator("#offline"))
    server.kill()
    board.sees("The laptop cannot be reached")
    server.start()
    host.page.goto(game)
    host.tap(7)
    board.totals_are(131, 120)


def test_somebody_elses_page_is_not_taken_for_the_answer_to_a_tap(new_phone, start):
    phone = new_phone(start("3 3 3 3"))
    sign_in = "<p id=totals>Sign in to the Wi-Fi</p>"
    phone.page.route("**/taps", lambda route: route.fulfill(content_type="text/html", body=sign_in))
    phone.tap(7)
    phone.sees("The laptop cannot be reached")
    phone.page.unroute_all()
    phone.totals_are(61, 60)


def test_a_redraw_says_whether_another_phone_caused_it(new_phone, start):
    game = start()
    mine = new_phone(game)
    theirs = new_phone(game)
    mine.page.evaluate("""async () => {
        const live = await import(new URL("live.js", document.querySelector("script[type=module]").src));
        window.byAnother = [];
        live.onRedraw(({byAnotherPhone}) => byAnotherPhone && byAnother.push(last.textContent));
    }""")
    mine.tap(4, 3)
    theirs.sees("Bid for Cal")
    theirs.tap(2)
    expect(mine.page.locator("#last")).to_have_text("Hand 1: Cal bid 2")
    assert mine.page.evaluate("byAnother") == ["Hand 1: Cal bid 2"]


def test_news_of_a_tap_whose_answer_was_lost_does_not_lock_its_own_keypad(listening, start):
    phone = listening(start())
    phone.page.evaluate(LOSE_ANSWERS)
    for name, bid in (("Ann", 4), ("Ben", 3)):
        phone.tap(bid)
        expect(phone.page.locator("#last")).to_contain_text(f"{name} bid {bid}")
    assert phone.page.locator("#dock [aria-disabled]").count() == 0


def test_another_phones_tap_shows_without_a_request_and_its_forms_still_save(listening, new_phone, start):
    game = start()
    follower = listening(game)
    new_phone(game).tap(4, 3)
    follower.sees("Bid for Cal")
    assert follower.page.evaluate("fetches") == []
    follower.page.evaluate("document.querySelector('#menu [value=\"throw in\"]').click()")
    follower.sees("Hand 1 was thrown in")


def test_a_page_that_comes_late_down_the_stream_is_not_drawn_over_a_newer_one(listening, start):
    phone = listening(start())
    phone.page.evaluate("window.heard = []; streams[0].addEventListener('message', ({data}) => heard.push(data))")
    for count, (name, bid) in enumerate((("Ann", 4), ("Ben", 3)), 1):
        phone.tap(bid)
        expect(phone.page.locator("#last")).to_contain_text(f"{name} bid {bid}")
        phone.page.evaluate(
            "count => heard.length >= count || new Promise(done => streams[0].addEventListener('message', done))", count
        )
    shown = phone.page.evaluate("""async () => {
        const live = await import(new URL("live.js", document.querySelector("script[type=module]").src));
        const redrawn = new Promise(done => live.onRedraw(() => done(last.textContent)));
        streams[0].dispatchEvent(new MessageEvent("message", {data: heard[0]}));
        return ["page" in JSON.parse(heard[0]), await redrawn];
    }""")
    assert shown == [True, "Hand 1: Ben bid 3"]

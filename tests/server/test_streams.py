"""The event stream that keeps an open page up to date, on a real server."""

import base64
import re
import sys
import time
import zlib
from contextlib import closing

import pytest

from scorekeeper.store import Store
from scorekeeper.store.tournaments.events import Change
from scorekeeper.tournaments import clock
from tests.support.forked import ForkedServer
from tests.support.serving import WI_FI, EventStream, Server
from tests.support.visitor import ENDLESS, Visitor, nth_tap

WITH_QUICK_PINGS = """
from scorekeeper.cli import main
from scorekeeper.server import broadcaster

broadcaster._SECONDS_BETWEEN_PINGS = 0.2
main()
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(data):
    with ForkedServer(data, "--lan") as running:
        yield running


@pytest.fixture(scope="module")
def host(server):
    return Visitor(server.port, server.host_path)


@pytest.fixture
def game(host):
    return host.new_game(**ENDLESS)


@pytest.fixture
def watcher(server, host, game):
    return Visitor(server.port, host.links(game)["watch"])


def following(visitor, path):
    """The stream of a page, past its first message."""
    stream = EventStream(visitor, f"{path}/version")
    next(stream)
    return stream


def at_table(server, host, tournament, table):
    link = re.search(r"/join/[\w-]+", host.get(f"{tournament}/share?table={table}").text)[0]
    phone = Visitor(server.port, link)
    return phone, phone.get(phone.landed).location


def test_a_stream_gives_what_the_plain_route_does_at_once_and_after_each_tap(host, game, watcher):
    stream = EventStream(watcher, f"{game}/version")
    headers = stream.response.headers
    assert headers.get_content_type() == "text/event-stream"
    assert (headers["X-Accel-Buffering"], headers["Cache-Control"]) == ("no", "no-store")
    assert next(stream) == watcher.get(f"{game}/version").json
    for index in range(3):
        host.send_taps(game, [nth_tap(index)])
        news = next(stream)
        assert news == watcher.get(f"{game}/version").json
        assert news["version"] == index + 2
        assert f'data-mark="{news["mark"]}"' in watcher.get(game).text


def test_a_stream_is_refused_as_the_plain_route_is(server, host, game, watcher):
    stranger = Visitor(server.port)
    for visitor, path, status in [
        (stranger, game, 403),
        (stranger, "", 403),
        (watcher, host.new_game(), 403),
        (host, "/games/missing", 404),
        (host, "/events/missing", 404),
    ]:
        assert EventStream(visitor, f"{path}/version").response.status == status
        assert visitor.get(f"{path}/version").status == status


def test_a_new_link_ends_the_streams_of_the_old_one_alone(host, game, watcher):
    ended = [following(watcher, game), following(watcher, "")]
    kept = following(host, game)
    host.post(f"{game}/share", role="watch")
    assert [list(stream) for stream in ended] == [[], []]
    host.send_taps(game, [nth_tap(0)])
    assert next(kept)["version"] == 2


def test_deleting_a_game_ends_its_streams(host, game):
    stream = following(host, game)
    host.post(f"{game}/delete")
    assert list(stream) == []


def test_a_change_by_another_process_reaches_the_page(data, host, game):
    home = EventStream(host, "/version")
    before = next(home)
    stream = following(host, game)
    with closing(Store(data)) as other:
        other.games.set_binned(game.removeprefix("/games/"), True)
    assert next(home) != before
    assert list(stream) == []


def test_a_table_hears_nothing_of_another_tables_game(server, host):
    tournament = host.new_event(4, format="games", rounds=2)
    phone, game = at_table(server, host, tournament, 1)
    _, other_game = at_table(server, host, tournament, 2)
    stream = following(phone, game)
    scores = EventStream(phone, f"{tournament}/version?scores=1")
    before = next(scores)

    host.send_taps(other_game, [nth_tap(index) for index in range(5)])
    assert next(scores)["mark"] != before["mark"]
    phone.send_taps(game, [nth_tap(0)])
    news = next(stream)
    assert (news["version"], "now" in news) == (2, True)

    host.post(f"{tournament}/share?table=1", table=1)
    assert list(stream) == []


def test_a_clock_that_runs_out_calls_time_with_no_request(data, server, host):
    tournament = host.new_event(4, format="games", rounds=2)
    phone, game = at_table(server, host, tournament, 1)
    stream = following(phone, game)

    def nearly_over(stored):
        return Change(clock.start(stored.event, 1, time.time() - 59), "The clock was started")

    with closing(Store(data)) as other:
        other.events.change(tournament.removeprefix("/events/"), "key", "host", nearly_over)
    assert any(news["version"] == 2 for news in stream)
    assert "Time!" in phone.get(game).text


def test_open_streams_leave_the_threads_free(host, game):
    streams = [following(host, game) for _ in range(30)]
    assert host.send_taps(game, [nth_tap(0)]).status == 200
    assert {next(stream)["version"] for stream in streams} == {2}


def test_a_quiet_stream_is_pinged_and_a_lost_database_is_trouble(tmp_path):
    with Server(tmp_path, program=(sys.executable, "-c", WITH_QUICK_PINGS)) as server:
        host = Visitor(server.port)
        stream = EventStream(host, f"{host.new_game()}/version")
        assert int(stream.next_event()["retry"]) <= 1000
        assert stream.next_event() == {"event": "ping", "data": "{}"}
        if sys.platform != "win32":
            (tmp_path / "scorekeeper.db").unlink()
            assert next(stream)["trouble"]


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")
def test_the_switch_and_a_new_host_link_end_the_streams_that_they_shut_out(tmp_path):
    with ForkedServer(tmp_path, "--phones-host", WI_FI) as server:
        host = Visitor(server.port)
        game = host.new_game()
        without_a_link = following(Visitor(server.port), game)
        host.post("/phones/switch", to="on")
        assert list(without_a_link) == []

        hosts_phone = Visitor(server.port, re.search(r"/join/[^<]+", host.get("/phones").text)[0], WI_FI)
        by_the_old_link = following(hosts_phone, game)
        host.post("/phones")
        assert list(by_the_old_link) == []

        on_the_wifi = following(Visitor(server.port, host.links(game)["watch"], WI_FI), game)
        host.post("/phones/switch", to="off")
        assert list(on_the_wifi) == []


def page_in(news):
    return zlib.decompress(base64.b64decode(news["page"])).decode()


def test_a_taps_page_goes_down_the_streams_of_those_who_would_be_shown_the_same(server, host, game, watcher):
    keeper = Visitor(server.port, host.links(game)["keep"])
    partner = Visitor(server.port, host.links(game)["keep"])
    streams = [EventStream(visitor, f"{game}/version?page") for visitor in (partner, watcher, host)]
    streams += [EventStream(partner, f"{game}/version"), EventStream(partner, "/version?page")]
    assert not any("page" in next(stream) for stream in streams)

    keeper.send_taps(game, [nth_tap(0)])
    partners, *others = map(next, streams)
    fetched = partner.get(game, in_the_background=True).text
    assert page_in(partners) == re.sub(r'<span id="visitor".*?</span>', "<!--visitor-->", fetched)
    assert "csrf_token" in fetched
    assert "csrf_token" not in page_in(partners)
    assert not any("page" in news for news in others)


def test_later_news_does_not_bring_an_earlier_taps_page(host, game):
    stream = EventStream(host, f"{game}/version?page")
    next(stream)
    host.send_taps(game, [nth_tap(0)])
    assert "page" in next(stream)
    host.post(f"{game}/next", names="Eve")
    assert "page" not in next(stream)

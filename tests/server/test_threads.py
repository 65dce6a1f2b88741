"""The turns that requests take, and how their answers are sent, with a small WSGI app in place of ours."""

import asyncio
import io
import random
import threading

from werkzeug.wsgi import FileWrapper

from scorekeeper.server.broadcaster import Broadcaster
from scorekeeper.server.gateway import Gateway
from scorekeeper.server.threads import AppThreads


class App:
    """Holds every request for /stuck until it is let go."""

    def __init__(self):
        self.paths = []
        self.let_go = threading.Event()

    def __call__(self, environ, start_response):
        self.paths.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] == "/stuck":
            self.let_go.wait(30)
        start_response("200 OK", [])
        return [b"page"]


def new_group(threads):
    return Gateway(threads, Broadcaster(None, has_other_writers=False))


async def fetch(gateway, path, method="GET", gives_up=False, send=None, arriving=None):
    scope = {"method": method, "path": path, "query_string": b"", "http_version": "1.1"}
    arriving = arriving or asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": b""})
    send = send or asyncio.Queue().put
    if gives_up:
        arriving.put_nowait({"type": "http.disconnect"})
    await gateway.handle({}, {**scope, "headers": [(b"x-background", b"1")]}, arriving.get, send)


def test_groups_that_are_stuck_hold_up_no_other():
    app = App()

    async def ask():
        threads = AppThreads(app, 20)
        stuck = [asyncio.ensure_future(fetch(new_group(threads), "/stuck", method)) for method in ["GET", "POST"] * 5]
        await asyncio.gather(fetch(new_group(threads), "/update"), fetch(new_group(threads), "/tap", "POST"))
        assert not any(each.done() for each in stuck)
        app.let_go.set()
        await asyncio.gather(*stuck)

    asyncio.run(ask())


def test_an_update_that_was_given_up_while_it_waited_is_not_drawn():
    app = App()

    async def ask():
        group = new_group(AppThreads(app, 2))
        await asyncio.gather(fetch(group, "/first"), fetch(group, "/given-up", gives_up=True), fetch(group, "/last"))

    asyncio.run(ask())
    assert app.paths == ["/first", "/last"]


def test_a_large_download_is_read_no_faster_than_it_is_sent():
    file = io.BytesIO(random.Random(1).randbytes(5_000_000))
    whole = file.getvalue()
    arrived = bytearray()
    read_ahead = []

    def app(environ, start_response):
        start_response("200 OK", [])
        return FileWrapper(file)

    async def send(message):
        if not file.closed:
            read_ahead.append(file.tell() - len(arrived))
        arrived.extend(message.get("body", b""))

    asyncio.run(fetch(new_group(AppThreads(app, 2)), "/backup", send=send))
    assert arrived == whole
    assert 0 < max(read_ahead, default=len(whole)) < 300_000
    assert file.closed


def test_a_download_that_is_given_up_is_read_no_further():
    read = []

    def app(environ, start_response):
        start_response("200 OK", [])
        for number in range(100):
            read.append(number)
            yield bytes(100_000)

    async def ask():
        arriving = asyncio.Queue()

        async def hang_up(message):
            arriving.put_nowait({"type": "http.disconnect"})

        await fetch(new_group(AppThreads(app, 2)), "/backup", send=hang_up, arriving=arriving)

    asyncio.run(ask())
    assert 0 < len(read) < 10

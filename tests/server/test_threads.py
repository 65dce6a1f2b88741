"""The turns that scripts' requests take, with a small WSGI app in place of ours."""

import asyncio
import threading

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


async def fetch(gateway, path, method="GET", gives_up=False):
    scope = {"method": method, "path": path, "query_string": b"", "http_version": "1.1"}
    arriving = asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": b""})
    sent = asyncio.Queue()
    if gives_up:
        arriving.put_nowait({"type": "http.disconnect"})
    await gateway.handle({}, {**scope, "headers": [(b"x-background", b"1")]}, arriving.get, sent.put)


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

"""What a host's service worker keeps, and the ways in which a host goes out of reach."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil

OFFLINE = "You're offline"
# The last file that is kept for a game's page is one that a script imports on demand.
IS_KEPT = """async () => {
    const page = await caches.match(location.pathname);
    const files = document.querySelector("script[type=module]").src;
    const copy = new DOMParser().parseFromString(await page?.text(), "text/html");
    const versions = [copy, document].map(each => each.querySelector("#plan span")?.dataset.version);
    return versions[0] === versions[1] && !!await caches.match(new URL("actions.js", files), {ignoreVary: true});
}"""
KEPT_PAGES = """async () => (await caches.keys())
    .filter(name => name.startsWith("scorekeeper-host /g/"))
    .map(name => name.split(" ")[1])"""


def wait_until(page, condition):
    """Playwright's own `wait_for_function` takes any promise for true."""
    page.locator("html").evaluate(
        f"""async () => {{
            for (let tries = 0; !await ({condition})(); tries++) {{
                if (tries > 1000) throw new Error("Waited in vain.");
                await new Promise(done => setTimeout(done, 20));
            }}
        }}"""
    )


def empty_the_browsers_own_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


@contextmanager
def in_airplane_mode(server, context):
    context.set_offline(True)
    yield
    context.set_offline(False)


@contextmanager
def stopped(server, context=None):
    server.kill()
    yield
    server.start()


@contextmanager
def hung(server, context=None):
    """Connections are accepted, and never answered."""
    process = psutil.Process(server.process.pid)
    process.suspend()
    yield
    process.resume()


class _BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)

    do_POST = do_GET

    def log_message(self, *details):
        """Nobody reads it."""


@contextmanager
def stopped_behind_a_proxy(server, context=None):
    with stopped(server), ThreadingHTTPServer(("127.0.0.1", server.port), _BadGateway) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()

"""What a host's service worker keeps, and the ways in which a host goes out of reach."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil

OFFLINE = "Offline. Scorekeeper can't be reached."
# Whether the page is kept as it stands, with the files that it loaded, and the last that it could load on demand.
IS_KEPT = r"""async () => {
    const cacheName = `scorekeeper-host ${location.pathname}`;
    const kept = address => caches.match(address, {cacheName, ignoreVary: true});
    const copy = new DOMParser().parseFromString(await (await kept(location.pathname))?.text(), "text/html");
    const versions = [copy, document].map(each => each.querySelector("#plan span")?.dataset.version);
    const loaded = performance.getEntriesByType("resource").map(file => file.name);
    const files = loaded.filter(name => /\.(js|css)$/.test(name));
    files.push(new URL("actions.js", document.querySelector("script[type=module]").src));
    return versions[0] === versions[1] && (await Promise.all(files.map(kept))).every(Boolean);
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

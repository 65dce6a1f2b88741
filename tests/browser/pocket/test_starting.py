"""The first launch, on browsers that differ from the tests' own."""

import pytest
from playwright.sync_api import expect

from tests.support.pocket.apple import pass_for_an_ipad

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) AppleWebKit/605.1.15 Version/18.3 Safari/604.1"
LOST = "The connection was lost"
# Counts the modules that use `ref.test`, an instruction of WebAssembly's garbage collection, which crashes iOS 18.
COUNT_RISKY_MODULES = b"""self.riskyModules = 0;
function look(source) {
  const bytes = new Uint8Array(source.buffer ?? source);
  if (bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14)) self.riskyModules += 1;
}
for (const name of ["Module", "compile", "instantiate"]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    apply: (real, self, given) => (look(given[0]), Reflect.apply(real, self, given)),
    construct: (real, given) => (look(given[0]), Reflect.construct(real, given)),
  });
}
"""


@pytest.mark.parametrize("kind", ["iPhone", "iPad", "Android"])
def test_only_iphones_and_ipads_are_spared_the_code_that_crashes_them(new_device, host, kind):
    """Android shows that the count can see that code."""
    host.publish({"worker.js": COUNT_RISKY_MODULES + (host.folder / "worker.js").read_bytes()})
    if kind == "iPad":
        pass_for_an_ipad(host)
    device = new_device(user_agent=IPHONE) if kind == "iPhone" else new_device()
    phone = device.launch()
    phone.sees("You play Spades")
    [worker] = phone.tab.workers
    assert bool(worker.evaluate("riskyModules")) == (kind == "Android")


def test_safari_16_installs_it(device):
    device.context.add_init_script("delete Response.json")
    device.launch().sees("You play Spades")


def test_a_browser_that_is_too_old_is_told_so_before_the_download(device):
    device.context.add_init_script("delete String.prototype.isWellFormed")
    asked = []
    device.context.on("request", lambda request: asked.append(request.url))
    device.tab().shell.sees("This browser is too old")
    assert [url for url in asked if "fresh" in url] == []


def test_a_fault_in_a_script_is_not_blamed_on_the_connection(device):
    device.context.add_init_script("if (isSecureContext) delete Cache.prototype.put")
    phone = device.tab()
    phone.shell.sees("put is not a function")
    expect(phone.tab.get_by_text(LOST)).to_have_count(0)


def test_a_connection_that_is_lost_is_said(device):
    device.context.route("**/app.zip?*", lambda route: route.abort())
    device.tab().shell.sees(LOST)


def test_a_connection_that_is_lost_in_the_middle_of_a_file_is_said(device):
    device.context.add_init_script("""const realFetch = fetch;
    const cutOff = () => new Response(new ReadableStream({ pull: (body) => body.error(new TypeError("Load failed")) }));
    window.fetch = async (url, options) => (url.includes("app.zip") ? cutOff() : realFetch(url, options));""")
    device.tab().shell.sees(LOST)

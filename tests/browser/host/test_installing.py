"""A host on the home screen, and the pocket edition inside it."""

import json
from contextlib import closing

import pytest

from tests.support.chromium import launch_options
from tests.support.no_signal import IS_KEPT, OFFLINE, stopped, wait_until
from tests.support.phone import Phone
from tests.support.pocket.device import Device, Pocket

WHOSE_WORKER = "new URL(navigator.serviceWorker.controller.scriptURL).pathname"
FIRST_WORKER_FAILS = """if (!sessionStorage.hasFailed) {
    navigator.serviceWorker.register = () => Promise.reject(new Error(sessionStorage.hasFailed = "No signal."));
}"""


@pytest.fixture
def device(browser, host_server, tmp_path):
    """With a profile on disk, since nothing can be installed from a private window."""
    flags = [*launch_options(browser.browser_type)["args"], "--js-flags=--liftoff-only"]
    with closing(Device(browser.browser_type, tmp_path / "profile", host_server.url, args=flags)) as started:
        yield started
    assert started.faults == []


def test_the_front_and_every_group_offer_the_same_app(device, host_server):
    phone = Phone(device.tab("/").tab)
    devtools = device.context.new_cdp_session(phone.page)

    def offered():
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        found = devtools.send("Page.getAppManifest")
        assert found["errors"] == []
        return json.dumps([found["url"], found["manifest"]])

    at_the_front = offered()
    manifest = json.loads(at_the_front)[1]
    assert {manifest["id"], manifest["startUrl"], manifest["scope"]} == {f"{host_server.url}/"}
    assert [phone.page.request.get(icon["url"]).status for icon in manifest["icons"]] == [200, 200]
    phone.follow("New game")
    phone.tap("Start the game")
    phone.totals_are(0, 0)
    assert offered() == at_the_front


def test_the_pocket_edition_and_a_groups_game_both_work_with_no_signal(device, host_server, site, tmp_path):
    (tmp_path / "pocket").symlink_to(site)
    hosted = Phone(device.tab("/").tab)
    hosted.follow("New game")
    hosted.tap("Start the game")
    hosted.totals_are(0, 0)
    hosted.page.wait_for_load_state()
    hosted.tap(3, 3, 3, 3, 7)
    hosted.totals_are(61, 60)
    wait_until(hosted.page, IS_KEPT)

    front = device.tab("/")
    # The pocket's files arrive but its worker does not, which leaves it under the host's.
    front.tab.add_init_script(FIRST_WORKER_FAILS)
    front.shell.follow("Keep score on one phone")
    front.shell.tap("Try again")
    pocket = Pocket(front.tab).ready()
    assert pocket.tab.evaluate(WHOSE_WORKER) == "/pocket/service-worker.js"
    pocket.new_game()
    pocket.tap(4, 2, 4, 2, 8)
    pocket.totals_are(80, 41)
    pocket.relaunch()

    with stopped(host_server):
        hosted.page.reload()
        hosted.sees(OFFLINE)
        hosted.totals_are(61, 60)
        assert hosted.page.evaluate(WHOSE_WORKER) == "/service-worker.js"
        pocket.tab.reload()
        pocket.ready().totals_are(80, 41)

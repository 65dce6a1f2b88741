"""The screens that only the pocket edition has, for the accessibility test and its contact sheet."""

from collections.abc import Iterator

from playwright.sync_api import expect

from .device import LAUNCH_MS, Device, Pocket
from .site import Host

_NEVER_STARTS = "window.Worker = class { postMessage() {} terminate() {} }"
_FAILS = 'window.Worker = class { constructor() { throw new Error("Out of memory"); } }'


def pocket_screens(device: Device, host: Host) -> Iterator[tuple[str, Pocket]]:
    app = host.folder / "app.zip"
    aside = app.rename(app.with_suffix(".aside"))
    phone = device.tab()
    phone.shell.sees("The download did not finish")
    yield "a broken download", phone
    aside.rename(app)
    host.publish({"settings.json": b'{"laptopUrl": "https://example.invalid/"}'})
    phone.shell.tap("Try again")
    phone.ready().sees("Got it")
    yield "the first launch", phone

    phone.new_game()
    yield "a new game", phone
    phone.page.get_by_text("Menu", exact=True).click()
    yield "the menu", phone
    with phone.tab.expect_download():
        phone.follow("Back up")
    phone.shell.sees("in your downloads")
    yield "a backup made", phone
    phone.shell.tap("Yes, I have it")
    phone.play_to_the_end()
    phone.follow("Print")
    expect(phone.tab.get_by_role("button", name="Print")).to_be_visible()
    yield "a printout", phone

    host.publish({"settings.json": b'{"laptopUrl": "https://example.invalid/2"}'})
    phone.go("/backups")
    phone.relaunch()
    yield "backups", phone
    phone.page.get_by_text("How safe they are here").click()
    phone.frame.evaluate("scrollTo(0, 1e4)")
    yield "backups, how safe", phone
    phone.go("/")
    phone.sees("A new version is ready")
    yield "an update", phone
    phone.page.get_by_text("For other phones").scroll_into_view_if_needed()
    yield "home, further down", phone

    second = device.tab()
    second.shell.sees("Opened in another tab")
    yield "a second tab", second
    second.tab.close()
    for name, script, text in (("starting", _NEVER_STARTS, "final score"), ("cannot start", _FAILS, "Save my games")):
        phone.tab.add_init_script(script)
        phone.tab.reload()
        phone.tab.wait_for_timeout(1000)
        expect(phone.tab.get_by_text(text).last).to_be_visible(timeout=LAUNCH_MS)
        yield name, phone

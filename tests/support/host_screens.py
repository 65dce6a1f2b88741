"""The screens that only a host has."""

from collections.abc import Iterator

from playwright.sync_api import Page

from tests.support.phone import Phone

_NAMES = "Loretta", "Marcus", "Denise", "Ray"
_A_WIN = 7, 1, 6, 1, 13


def host_screens(page: Page) -> Iterator[str]:
    """Leads a new browser through them, and yields the name of each as it shows."""
    phone = Phone(page)
    for name, path in (("front", "/"), ("wrong code", "/code?code=A7K3"), ("what is stored", "/privacy")):
        page.goto(path)
        yield name
    page.goto("/games/new/organizer")
    yield "an organizer's start"
    page.goto("/g/abcdefgh/")
    yield "no such group"

    game = _start_a_group(phone)
    root = game.partition("/games")[0]
    yield "first game"
    page.goto(f"{game}/group/invite")
    yield "invite, from a game"
    page.get_by_text("Need to shut somebody out?").first.click()
    page.get_by_text("Shut everybody out").first.scroll_into_view_if_needed()
    yield "shutting out"
    page.goto(f"{root}/")
    yield "group's home"
    page.goto(f"{game}/share")
    yield "invite to a game"
    guests_link = page.locator("#link-watch").inner_text()
    page.goto(f"{game}/start")
    page.fill("[name=points0]", "450")
    page.locator("main button.primary").click()
    phone.tap(*_A_WIN)
    phone.sees("save your link")
    yield "first win"
    page.goto(f"{root}/")
    yield "home after a win"
    for name in ("recovery", "device", "invite"):
        page.goto(f"{root}/group/{name}")
        yield name
    page.goto(f"{root}/group")
    yield "group"
    page.fill("[name=name]", "Third Saturday Spades at Aunt Loretta's")
    phone.tap("Save")
    phone.sees("Saved.")
    yield "named home"
    page.goto(f"{root}/backups")
    yield "backups"

    page.goto("/games/new")
    yield "new game, with a group"
    second = _start_a_group(phone).partition("/games")[0]
    page.goto("/")
    yield "front with groups"
    page.goto(f"{second}/group")
    page.get_by_text("Delete this group").click()
    phone.tap("Delete the group and all its games")
    phone.sees("This group is deleted")
    yield "deleted"
    page.context.clear_cookies()
    page.goto(game)
    yield "no link"
    page.goto(guests_link)
    page.wait_for_url(game)
    page.goto(f"{root}/")
    yield "a guest's home"


def _start_a_group(phone: Phone) -> str:
    phone.page.goto("/games/new")
    for seat, name in enumerate(_NAMES):
        phone.page.fill(f"[name=player{seat}]", name)
    phone.tap("Start the game")
    phone.totals_are(0, 0)
    return phone.page.url

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.records import record

UNDER_A_GAME = (
    *("", "/hands/1", "/hands/2", "/history", "/board", "/details", "/rules", "/stop", "/print", "/share", "/coach"),
    *("/ruling?seat=1&offence=renege", "/settle", "/settle/rulebook", "/settle/trick?a=AH+2H+3S+4H"),
    "/settle/renege?a=9H+5S+KH+2H&a_by=1&b=AH+3H+7H+4H&b_by=0",
    "/settle/claim?h0=AH&h1=2S&h2=4H&h3=3H&claimer=0&lead=0&do=judge",
    "/settle/replay?cards=Trick:+AH+2C+5H+6H%0ATrick:+KH+3H",
)
ELSEWHERE = (
    *("/", "/games/new", "/games/new?edit=1", "/rules", "/history", "/players", "/players/statistics?name=ann"),
    *("/night", "/import", "/phones", "/learn", "/settle", "/join/wrong"),
)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_passes_axe_and_fits_the_screen(new_phone, start, scheme):
    running = start("2 3 nil 5/8 0 1 4/Penalty: Ben, renege", "3 3 3 3")
    names = ", ".join(f"{letter * 3} {letter * 30}" for letter in "ABCDEF")
    others = [start("7 6/7 6", hands=1), start("1 2 1 nil 2 1/1 3 1 0 1 2", teams="solo", header=f"Players: {names}")]
    phone, axe, found = new_phone(color_scheme=scheme), Axe(), {}

    def check():
        phone.page.evaluate("document.querySelectorAll('.page details').forEach(details => details.open = true)")
        violations = axe.run(phone.page).response["violations"]
        faults = [(violation["id"], violation["nodes"][0]["html"][:120]) for violation in violations]
        if phone.page.evaluate("document.documentElement.scrollWidth") > 390:
            faults.append("wider than the screen")
        if faults:
            found[phone.page.url] = faults

    for path in (*(running + page for page in UNDER_A_GAME), *others, f"{others[1]}/settle/replay", *ELSEWHERE):
        assert phone.page.goto(path).status == (403 if path == "/join/wrong" else 200), path
        check()
    phone.page.goto("/import")
    phone.page.get_by_label("Or paste one").fill(record("7 6/7 6"))
    phone.tap("Preview")
    phone.sees("Nothing is stored yet")
    check()
    assert found == {}

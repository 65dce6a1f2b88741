from axe_playwright_python.sync_playwright import Axe

from tests.support.screens import game_pages, game_states, other_pages
from tests.support.waiting_screens import waiting_taps

VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map((violation) => [violation.id, violation.nodes[0].html.slice(0, 120)]);
}"""


def test_every_page_passes_axe_and_fits_the_screen_in_light_and_dark(new_phone, store, start):
    names = ", ".join(f"{letter * 3} {letter * 30}" for letter in "ABCDEF")
    longest = start("1 2 1 nil 2 1/1 3 1 0 1 2", teams="solo", header=f"Players: {names}")
    page = new_phone().page
    found = {}

    def check(name):
        page.evaluate("document.querySelectorAll('.page details').forEach(details => details.open = true)")
        page.evaluate(Axe().axe_script)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            faults = page.evaluate(VIOLATIONS)
            if page.evaluate("document.documentElement.scrollWidth") > 390:
                faults.append("wider than the screen")
            if faults:
                found[name, scheme] = faults

    for screen in (*game_pages(store)[2:4], *game_states(store), *other_pages(store), *waiting_taps(store)):
        screen.show(page)
        check(screen.name)
    for path in (longest, f"{longest}/settle/replay"):
        assert page.goto(path).ok
        check(path)
    assert found == {}

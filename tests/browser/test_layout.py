"""What can be measured of the contact sheets."""

from pathlib import Path

import pytest

from tests.support.practice_screens import table_states
from tests.support.screens import SIZES, game_pages, game_states, other_pages
from tests.support.waiting_screens import waiting_taps

NOTCH = 47
TABLET = (768, 1024)
LAPTOP_WITH_TOOLBARS = (1366, 625)
WAITING = ["Bartholomew", "Maximiliana", "Grandma Josephine", "Uncle Theodore", "Zoë"]
MEASURING = Path(__file__).with_name("measuring.js").read_text("utf-8")


def measure(page, call):
    return page.evaluate(f"() => {{ {MEASURING}; return {call}; }}")


def phone_of(new_phone, size):
    """With less motion, so that nothing is measured in the middle of an animation."""
    width, height = SIZES[size]
    viewport = {"width": width, "height": height}
    return new_phone(viewport=viewport, is_mobile=width < 1000, reduced_motion="reduce").page


def faults_in_each_serif(page, call):
    """The page has a Palatino, as on an iPhone. It is measured again in a wider font, which stands for Android's."""
    return measure(page, f"inEachSerif(() => [...{call}, ...textFaults({page.viewport_size['width']})])")


def plain_game_states(store):
    """Those that are the game's own page, with nothing tapped."""
    return [screen for screen in game_states(store) if not screen.then and screen.path.count("/") == 2]


def text_faults(page):
    return measure(page, f"textFaults({page.viewport_size['width']})")


@pytest.mark.parametrize("size", SIZES)
def test_every_table_shows_its_totals_a_whole_row_its_names_and_its_keys(new_phone, store, size):
    page, found = phone_of(new_phone, size), {}
    notch = NOTCH if size == "sideways" else 0
    insets = {"left": notch, "right": notch}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    for screen in (*game_pages(store), *plain_game_states(store)):
        screen.show(page)
        if faults := faults_in_each_serif(page, f"gameFaults({notch})"):
            found[screen.name] = faults
    assert found == {}


def test_the_scores_are_level_when_one_teams_names_take_more_lines(new_phone, start):
    page = new_phone().page
    for players, teams in ((4, "pairs"), (6, "pairs"), (6, "trios")):
        names = ("Maximiliana Featherstonehaugh", "Al", "Bartholomew Wolfeschlegel", "Bo", "Christopher", "Cy")
        page.goto(start(header=f"Players: {', '.join(names[:players])}", teams=teams))
        for width, height in (*SIZES.values(), TABLET):
            page.set_viewport_size({"width": width, "height": height})
            assert measure(page, "scoresAreLevel()"), (players, teams, width)


def test_the_big_scoreboard_fits_a_laptop_a_tablet_and_a_tv_at_every_table(new_phone, store):
    page = phone_of(new_phone, "laptop")
    found = {}
    for screen in (*game_pages(store), *plain_game_states(store)):
        # With a list of those who are waiting, the board is at its fullest.
        store.next_games.add_waiting(screen.path.split("/")[2], WAITING)
        page.goto(f"{screen.path}/board")
        for width, height in (SIZES["laptop"], LAPTOP_WITH_TOOLBARS, TABLET, SIZES["tv"]):
            page.set_viewport_size({"width": width, "height": height})
            if faults := faults_in_each_serif(page, "boardFaults()"):
                found[screen.name, width, height] = faults
    assert found == {}


@pytest.mark.parametrize("size", SIZES)
def test_the_practice_table_fits_one_screen_with_every_card_and_key_in_reach(new_phone, store, size):
    page, found = phone_of(new_phone, size), {}
    for screen in table_states(store):
        screen.show(page)
        if faults := faults_in_each_serif(page, "practiceFaults()"):
            found[screen.name] = faults
    assert found == {}


def test_no_page_breaks_a_word_cuts_a_name_or_overflows_the_smallest_phone(new_phone, store):
    page, found = phone_of(new_phone, "small"), {}
    for screen in (*game_states(store), *other_pages(store), *waiting_taps(store)):
        screen.show(page)
        page.evaluate("document.querySelectorAll('.page details').forEach(details => details.open = true)")
        if faults := text_faults(page):
            found[screen.name] = faults
    assert found == {}


def test_the_places_to_go_come_before_the_old_games_on_the_home_page(new_phone, start):
    for target in range(400, 416):
        start("7 6/7 6", target=target if target % 2 else target - 399)
    page = new_phone().page
    bottoms = page.locator(".places a").evaluate_all("all => all.map(a => a.getBoundingClientRect().bottom)")
    assert (len(bottoms), max(bottoms) < SIZES["phone"][1]) == (4, True)


def test_a_long_game_loads_in_under_100_kb(new_phone, start):
    page = new_phone().page
    page.goto(start(*["4 3 nil 5/5 3 0 5"] * 45, target="off"))
    assert page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)") < 1e5

from urllib.parse import urlsplit

import pytest

from scorekeeper.formats.record.writer import write_record
from tests.support.screens import game_pages, other_pages, printouts
from tests.support.tables import random_log


@pytest.mark.parametrize("seed", range(12))
def test_every_page_works_at_a_random_table(host, seed):
    game = host.post("/import/store", "/import", record=write_record(random_log(seed, taps=70).game)).location
    pages = "hands/1 board history details rules stop ruling print share coach settle next start insert"
    pages += " hands/1/points hands/1/remove"
    assert host.read(game)
    for page in [
        *pages.split(),
        *(f"settle/{page}" for page in ("trick", "renege", "piles", "claim", "replay", "rulebook")),
    ]:
        assert host.read(f"{game}/{page}")


def test_the_contact_sheets_miss_no_page(store, lan):
    routes = lan.url_map
    paths = [screen.path for screen in (*game_pages(store), *other_pages(store))] + [*dict(printouts(store)).values()]
    shown = {routes.bind("").match(urlsplit(path).path)[0] for path in paths}
    not_pages = {
        "static",
        "home.version",
        "game.version",
        "game.strip",
        "backups.copy",
        "imports.template",
        "history.all_games",
        "calendars.feed",
    }
    not_pages |= {"printouts.record", "printouts.scores", "room.version", "slips.keypad", "event_printouts.record"}
    assert {rule.endpoint for rule in routes.iter_rules() if "GET" in rule.methods} - shown == not_pages

"""The screens of a phone whose taps are waiting. Each makes a new game whenever it is shown."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from playwright.sync_api import Page

from scorekeeper.engine.log import changes
from scorekeeper.engine.log.next_game import rematch
from scorekeeper.engine.scoring.game import Stop
from scorekeeper.store import Store
from tests.support.offline import OfflinePhone
from tests.support.records import game_of
from tests.support.screen import Screen
from tests.support.screens import LONG_NAMES, SHAPES


def _offline(store: Store, shape: str, keys: str, page: Page) -> str:
    players, rules, scored, _ = SHAPES[shape]
    game = game_of(scored, header=f"Players: {', '.join(LONG_NAMES[:players])}", floor="off", **rules)
    game_id = store.games.create(game, str(uuid.uuid4()), "host")
    page.route("**/taps", lambda route: route.abort())
    page.goto(f"/games/{game_id}")
    for key in keys.split():
        page.locator(f'#dock button[value="{key}"]').press("Enter")
    page.wait_for_selector("#waiting li")
    return game_id


def _clash(store: Store, shape: str, keys: str, theirs: str, page: Page) -> None:
    OfflinePhone(store, _offline(store, shape, keys, page)).tap(theirs).send()
    page.unroute_all()
    page.wait_for_selector("#clash button:not([aria-disabled])", state="attached")


def _and_then(first: Callable[[Page], object], pressed: str, awaited: str) -> Callable[[Page], None]:
    def show(page: Page) -> None:
        first(page)
        page.locator(pressed).first.press("Enter")
        page.wait_for_selector(awaited)

    return show


def _after_the_end(store: Store, keys: str, page: Page) -> None:
    """The other phone has called time and started a rematch."""
    stored = store.games.load(_offline(store, "two pairs", keys, page))
    stopped = store.games.extend(stored, [changes.stop(stored.game, Stop())], "stop", "host")
    store.next_games.start(stored.id, "host", lambda waiting: rematch(stopped.sheet, waiting))
    page.unroute_all()
    page.wait_for_selector("#clash button:not([aria-disabled])")


def _reopened(store: Store, page: Page) -> None:
    stored = store.games.load(_offline(store, "two pairs", "2 2 2 2 6", page))
    without_tricks = replace(stored.game.hand(1), took=())
    store.games.extend(stored, [changes.correct_hand(stored.game, 1, without_tricks)], "reopen", "host")
    page.unroute_all()
    page.wait_for_selector("#clash button:not([aria-disabled])")


def waiting_taps(store: Store) -> list[Screen]:
    waiting = partial(_offline, store, "two pairs", "4 nil 3 5 7 0 3 3")
    clash = partial(_clash, store, "two pairs", "4 nil 3 5 7 0 3 3 3 3 6", "4 nil 2 5 8 0 3 3 3 3 7")
    replaced = _and_then(
        partial(_clash, store, "two pairs", "4 3 3 5 7", "4 3 2"), "#clash .both button", "#notes [role=alert]"
    )
    shown = {
        "waiting": waiting,
        "waiting, six": partial(_offline, store, "six alone", "1 1 2 nil 1 1 1 1 1 1 1 2"),
        "waiting, home": lambda page: (waiting(page), page.goto("/")),
        "clash": clash,
        "clash, more": _and_then(clash, "#clash summary", "#clash [data-mine]"),
        "clash, missed": partial(_clash, store, "two pairs", "4 2 3 5 7 3 3 3 3 6", "3 3 3 3 6"),
        "clash, six": partial(_clash, store, "six alone", "1 1 2 nil 1 1 1 1 1 1 1", "1 1 2 1 1 1 1 2 1 1 1"),
        "clash, team bids": partial(_clash, store, "team bids", "6 5 7", "6 4"),
        "clash, reopened": partial(_reopened, store),
        "replaced": replaced,
        "after the end": partial(_after_the_end, store, "3 3 3 3 6 4"),
    }
    return [Screen(name, "/", then) for name, then in shown.items()]

"""The practice pages, and the table in each of its states."""

import datetime
from dataclasses import asdict, replace

from playwright.sync_api import Page

from scorekeeper.engine.rules.bids import BLIND_NIL
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring.game import Start
from scorekeeper.practice import daily, moves
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.practice.state import Practice
from scorekeeper.store import Store
from scorekeeper.store.practice import HOST
from tests.support.practicing import MISTAKES, after_bids, keep, played_out, quick, sound, up_to_my_turn
from tests.support.screen import Screen

_PAGES = (
    *("", "/daily", "/journey", "/journey/jokers", "/themes", "/daily/table", "/daily/score", "/quick/score"),
    *("/lesson/table", "/lesson/review", "/lesson/replay?trick=2"),
)
_PASSING = Rules(nil_pass=3)
_MIRRORS_WITH_JOKERS = Rules(bid_rule=BidRule.MIRRORS, top_trumps=("BJ", "LJ", "2D"), removed=("2H", "2C"))


def _carried_in(practice: Practice, totals: tuple[int, int]) -> Practice:
    return replace(practice, game=replace(practice.game, start=Start(totals, (8, 1), (0, 0))))


def table_states(store: Store) -> list[Screen]:
    def table(name: str, practice: Practice, tap: str = "", cloth: str = "baize", cards: str = "classic") -> Screen:
        kind = "lesson" if practice.lesson else "quick"

        def sit_down(page: Page) -> None:
            keep(store, kind, practice)
            store.practices.choose(HOST, {"cloth": cloth, "cards": cards})
            page.goto(f"/practice/{kind}/table")
            if tap:
                page.locator(tap).first.evaluate("button => button.click()")
                page.wait_for_selector(".sheet")
                page.evaluate("document.activeElement.blur()")

        return Screen(f"practice, {name}", "/practice", sit_down)

    bidding, midway = up_to_my_turn(moves.look(quick(seed=5))), up_to_my_turn(quick(seed=1), 38)
    with_a_goal = up_to_my_turn(LESSONS["setting"].begun())
    too_low = quick(Rules(least_total_bid=26, blind_nil=None))
    while not too_low.hand.is_bid:
        too_low = up_to_my_turn(sound(too_low)) if too_low.turn == 0 else moves.computer_move(too_low)
    passing = after_bids(_PASSING, "nil 3 5 nil", dealer=2)
    passing_back = up_to_my_turn(after_bids(_PASSING, "5 3 nil 4"))
    with_jokers = after_bids(_MIRRORS_WITH_JOKERS, "? ? ? ?", "BJ LJ 2D 4S KH 7H 3H QC 8C 3C JD 9D 5D", dealer=3)
    return [
        table("face down", up_to_my_turn(quick(seed=5))),
        table("blind six", _carried_in(quick("jokers"), (-120, 240)), cloth="midnight", cards="four-colour"),
        table("bidding", bidding),
        table("a suggested bid", bidding, '[value="hint"]'),
        table("bids too low", too_low),
        table("Suicide, bidding first", after_bids("suicide", "? ? ? 5", dealer=2)),
        table("Suicide, face down", replace(after_bids("suicide", "? nil 5 4"), has_looked=False)),
        table("Suicide, a forced Nil", after_bids("suicide", "? nil 5 4")),
        table("Whiz", after_bids("whiz", "? ? ? ?", dealer=3), '[value="hint"]'),
        table("Mirrors", with_jokers),
        table("passing", passing),
        table("a suggested pass", passing, '[value="hint"]'),
        table("passing back", passing_back),
        table("a suggested pass back", passing_back, '[value="hint"]', cards="large"),
        table("after both trades", up_to_my_turn(sound(passing))),
        table("a lesson", with_a_goal),
        table("a card refused", with_a_goal, ".barred"),
        table("a goal missed", moves.look(LESSONS["blind-nil"].begun())),
        table("a hint", with_a_goal, '[value="hint"]', "spring"),
        table("jokers", up_to_my_turn(LESSONS["jokers"].begun()), cloth="winter", cards="holly"),
        table("large print", up_to_my_turn(quick(seed=2), 6), cloth="summer", cards="large"),
        table("last trick", midway, '[value="show:last"]', "autumn"),
        table("cards gone", midway, '[value="show:gone"]'),
        table("a hand scored", played_out(quick(seed=1), sound)),
        table("a game won", played_out(_carried_in(quick(seed=1), (499, 499)), sound)),
    ]


def practice_screens(store: Store) -> list[Screen]:
    today = datetime.date.today()
    for day in (today - datetime.timedelta(days=1), today):
        dealt = replace(played_out(daily.daily_deal(day), sound), par=(61, 42))
        keep(store, "daily", dealt, (str(day), asdict(daily.DailyResult.of(dealt))))
    failed, begun = (
        played_out(LESSONS["win-cheaply"].begun(), MISTAKES["win-cheaply"]),
        up_to_my_turn(quick(seed=1), 20),
    )
    gambled = played_out(moves.make_bid(up_to_my_turn(quick(seed=5)), BLIND_NIL), sound)

    def shown(path: str, quick_game: Practice = begun) -> Screen:
        # The table's states take the place of these games, and a list of screens is shown more than once.
        def afresh(page: Page) -> None:
            keep(store, "lesson", failed)
            keep(store, "quick", quick_game)
            store.practices.choose(HOST, {"cloth": "baize", "cards": "classic"})
            page.goto(path)

        return Screen(path, path, afresh)

    keep(store, "lesson", failed, ("follow-suit", {}))
    keep(store, "quick", gambled)
    pages = [shown(f"/practice{path}") for path in _PAGES]
    traded = played_out(after_bids(_PASSING, "nil 3 5 nil"), sound)
    pages += [shown("/practice/quick/review", gambled), shown("/practice/quick/replay", traded)]
    return [*pages, shown("/learn?rules=suicide"), *table_states(store)]

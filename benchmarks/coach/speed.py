"""How long each level takes, in one process."""

import statistics
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from benchmarks.measuring import milliseconds, p95
from scorekeeper.coach import Level, SeatView, Situation, bid_values, card_gain, choose_bid, choose_card
from scorekeeper.coach.view import SEATS
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.bids import Bid
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table

from .deals import deal

_TOTALS, _BAGS = (120, 90), (2, 5)


def _jobs(table: Table, seed: int) -> list[tuple[str, Callable[[], object]]]:
    """Every bid of a hand, and every card of which there is a choice."""
    hands, jobs = deal(table, seed), list[tuple[str, Callable[[], object]]]()
    bids: list[Bid | None] = [None] * SEATS
    for seat, cards in enumerate(hands):
        asked = table, cards, Situation(seat, tuple(bids), _TOTALS, _BAGS, dealer=SEATS - 1)
        jobs += [(f"{level} bid", partial(choose_bid, *asked, level)) for level in (Level.HARD, Level.EXPERT)]
        jobs.append(("values of the bids", partial(bid_values, *asked)))
        bids[seat] = choose_bid(*asked).as_bid
    position = Position(table, hands, 0)
    while not position.is_over:
        view = SeatView.of(position, tuple(bids), _BAGS, _TOTALS)
        if len(position.legal) > 1:
            jobs += [(f"{level} card", partial(choose_card, view, level)) for level in (Level.HARD, Level.EXPERT)]
            jobs.append(("one card against another", partial(card_gain, view, *position.legal[:2])))
        position = position.after(choose_card(view).card)
    return jobs


def report_speed(seeds: range) -> None:
    times = defaultdict[str, list[float]](list)
    for preset in PRESETS.values():
        for seed in seeds:
            for name, job in _jobs(Table(rules=preset.rules), seed):
                times[name].append(milliseconds(job))
    print(f"Speed in ms ({len(seeds)} deals under each preset; forced cards are left out)")
    for name, taken in times.items():
        figures = f"mean {statistics.fmean(taken):.1f}, p95 {p95(taken):.1f}, slowest {max(taken):.1f}"
        print(f"  {name}, {len(taken):,} calls: {figures}", flush=True)

"""How well and how fast the coach bids and plays: python -m benchmarks.coach

Every deal here comes from HELD_OUT seeds, which no fitting or tuning uses. Intervals are 95%.
"""

import statistics
from functools import partial

from scorekeeper.coach import hint_at, play_out, suggest_bid
from scorekeeper.coach.playing.player import play_rest
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import Table
from scorekeeper.practice.loop import bid_round

from .coach_bids import report_bid_error, report_nil, report_other_deck
from .coach_deals import HELD_OUT, deal
from .coach_games import cheap_winner, random_player, report_games
from .measuring import milliseconds


def report_speed(seeds: range) -> None:
    times: dict[str, list[float]] = {"suggestion": [], "hint": [], "play it out": []}
    for preset in PRESETS.values():
        table = Table(rules=preset.rules)
        for seed in seeds:
            hands = deal(table, seed)
            times["suggestion"].append(milliseconds(partial(suggest_bid, table, hands[0])))
            bids = bid_round(table, hands, 1)
            play = play_rest(Position(table, hands, 1), bids)
            times["hint"].append(milliseconds(partial(hint_at, table, 0, play, seed % 52, bids)))
            times["play it out"].append(milliseconds(partial(play_out, table, 0, play, 0, bids)))
    print(f"Speed ({len(seeds)} deals under each preset, first calls included)")
    for name, taken in times.items():
        print(f"  {name}: median {statistics.median(taken):.2f} ms, slowest {max(taken):.1f} ms")


def main() -> None:
    standard, without_nil = Table(), Table(rules=Rules(nil=None, blind_nil=None))
    # Speed goes first, while nothing is cached.
    report_speed(HELD_OUT[:104])
    report_bid_error(standard, HELD_OUT[10_000:20_000])
    report_other_deck("jokers", Table(rules=PRESETS["jokers"].rules), HELD_OUT[1_000:3_000])
    report_nil(standard, HELD_OUT[20_000:26_000])
    print("Whole games won (each set of deals played from both sides, the coach bidding for everyone)")
    report_games("against random legal play", standard, HELD_OUT[30_000:30_300], random_player)
    report_games("against the cheapest winner", standard, HELD_OUT[31_000:31_300], lambda _: cheap_winner)
    # That rival cannot play a Nil, so this shows how much of the margin is left without them.
    report_games("the same with Nil off", without_nil, HELD_OUT[32_000:32_300], lambda _: cheap_winner)


if __name__ == "__main__":
    main()

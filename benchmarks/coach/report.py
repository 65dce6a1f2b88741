"""How well and how fast the coach bids and plays: python -m benchmarks.coach [PART...]

Every deal here comes from HELD_OUT seeds, which no fitting or tuning uses. Intervals are 95%.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from scorekeeper.coach import Level
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.table import Table
from tests.support.computer_games import Computer

from .bids import report_count_error
from .covering import report_covers
from .deals import HELD_OUT
from .games import report_four_hard, report_match
from .passing import report_passes
from .rivals import CheapWinner, RandomPlayer, Shifted, Uncounting
from .speed import report_speed

_STANDARD, _JOKERS = Table(), Table(rules=PRESETS["jokers"].rules)
_EASY, _MEDIUM, _HARD, _EXPERT = map(Computer, Level)


def _speed() -> None:
    report_speed(HELD_OUT[:6])


def _bidding() -> None:
    report_count_error(_STANDARD, HELD_OUT[10_000:14_000])
    print("Four Hard players")
    report_four_hard("standard", _STANDARD, HELD_OUT[20_000:20_500])
    report_four_hard("jokers", _JOKERS, HELD_OUT[21_000:21_200])
    print("Games won against Hard")
    report_match("bidding one more", _STANDARD, HELD_OUT[22_000:23_000], Shifted(by=1), _HARD)
    report_match("bidding one fewer", _STANDARD, HELD_OUT[23_000:24_000], Shifted(by=-1), _HARD)


def _levels() -> None:
    print("Games won by the rules of thumb")
    report_match("Medium against Easy", _STANDARD, HELD_OUT[30_000:31_000], _MEDIUM, _EASY)
    report_match("Hard against Medium", _STANDARD, HELD_OUT[31_000:32_000], _HARD, _MEDIUM)
    report_match("Hard against random cards", _STANDARD, HELD_OUT[32_000:32_100], _HARD, RandomPlayer())
    report_match("Hard against the cheapest winner", _STANDARD, HELD_OUT[33_000:33_100], _HARD, CheapWinner())


def _expert() -> None:
    print("Games won by Expert")
    report_match("against Hard", _STANDARD, HELD_OUT[40_000:40_250], _EXPERT, _HARD)


def _cover() -> None:
    report_covers(HELD_OUT[50_000:60_000])


def _bid_rule(preset: str, seeds: range) -> None:
    table = Table(rules=PRESETS[preset].rules)
    print(f"Games of {preset.title()} won")
    report_match("Medium against Easy", table, seeds[:100], _MEDIUM, _EASY)
    report_match("Hard against Medium", table, seeds[1_000:1_400], _HARD, _MEDIUM)
    report_match("Expert against Hard", table, seeds[2_000:2_070], _EXPERT, _HARD)


def _counting() -> None:
    mirrors = Table(rules=PRESETS["mirrors"].rules)
    print("Games of Mirrors won against the same level, playing without the counts of spades")
    report_match("Hard", mirrors, HELD_OUT[90_000:90_400], _HARD, Uncounting())


def _passing() -> None:
    report_passes(2, HELD_OUT[100_000:101_000])


_PARTS: dict[str, Callable[[], None]] = {
    "speed": _speed,
    "cover": _cover,
    "bidding": _bidding,
    "levels": _levels,
    "expert": _expert,
    "suicide": partial(_bid_rule, "suicide", HELD_OUT[60_000:70_000]),
    "whiz": partial(_bid_rule, "whiz", HELD_OUT[70_000:80_000]),
    "mirrors": partial(_bid_rule, "mirrors", HELD_OUT[80_000:90_000]),
    "counting": _counting,
    "passing": _passing,
}


def main(parts: Sequence[str] = ()) -> None:
    if not set(parts) <= _PARTS.keys():
        sys.exit(f"The parts are {', '.join(_PARTS)}.")
    for part in parts or _PARTS:
        _PARTS[part]()

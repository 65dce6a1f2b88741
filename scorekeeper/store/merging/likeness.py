"""Whether two games are one, going by what a record holds. Any one thing in it may have been corrected since."""

from dataclasses import replace

from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key
from scorekeeper.formats.record.values import write_bids, write_took
from scorekeeper.store.fingerprints import fingerprint

# Two games at one table do have a hand or two alike by chance.
_TELLING_HANDS = 3


def figures(game: Game, number: int) -> tuple[object, ...]:
    """Of one hand, and the same in a game as in its record."""
    hand = game.hand(number)
    bids, took = hand.bids and write_bids(hand.bids, game.table), hand.took and write_took(hand.took, game.table)
    return bids, took, hand.points, hand.thrown_in


def may_be_one(one: Game, other: Game) -> bool:
    names, others = ({*map(name_key, game.table.players)} for game in (one, other))
    if len(names) != len(others):
        return False
    numbers = range(1, min(one.open_number, other.open_number))
    alike = [number for number in numbers if figures(one, number) == figures(other, number)]
    are_mostly_alike = bool(alike) and 2 * len(alike) >= len(numbers)
    if one.date and one.date == other.date and len(names - others) <= 1:
        return 1 in alike or are_mostly_alike
    return are_mostly_alike and len(alike) >= _TELLING_HANDS


def have_parted(one: Game, other: Game) -> bool:
    """Whether they differ in more than how far they got."""
    shared = min(one.open_number, other.open_number) - 1
    return len({fingerprint(replace(game, hands=game.hands[:shared], stop=None)) for game in (one, other)}) > 1


def progress(game: Game) -> tuple[int, bool, int]:
    return game.open_number, game.was_called_off, sum(bid is not None for bid in game.hand(game.open_number).bids)

"""Which hand of a game a dispute is about, until the table says."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from scorekeeper.engine.scoring.game import Hand
from scorekeeper.store.entries import StoredGame

_TOO_QUICK_FOR_PLAY = timedelta(seconds=60)
_TIME_TO_DEAL_AND_BID = timedelta(seconds=120)


def hand_numbers(stored: StoredGame) -> range:
    last = len(stored.game.hands) if stored.sheet.outcome else stored.game.open_number
    return range(1, max(last, 1) + 1)


def hand_label(number: int, hand: Hand) -> str:
    state = "thrown in" if hand.thrown_in else "scored" if hand.is_scored else "in play"
    return f"hand {number}, {state}"


def likeliest_hand(stored: StoredGame) -> int:
    """The hand in play, unless nothing shows that it has begun and the one before was scored."""
    game, number = stored.game, stored.game.open_number
    if stored.sheet.outcome:
        return max((row.number for row in stored.sheet.rows if row.counted), default=1)
    if number == 1 or game.hand(number).is_begun or game.hand(number - 1).thrown_in:
        return number
    return number if _is_played_before_it_is_keyed(stored, number - 1) else number - 1


def _is_played_before_it_is_keyed(stored: StoredGame, last: int) -> bool:
    """The last hand's bids and tricks were keyed together, and the table has since had time to play on."""

    def when(happened: Callable[[Hand], bool]) -> datetime:
        step = next(step for step in stored.log.steps[-1].line() if happened(step.game.hand(last)))
        return datetime.fromisoformat(stored.stamps[step.version - 1].at)

    bid, scored = when(lambda hand: hand.is_bid or hand.is_scored), when(lambda hand: hand.is_scored)
    return scored - bid < _TOO_QUICK_FOR_PLAY and datetime.now(UTC) - scored > _TIME_TO_DEAL_AND_BID

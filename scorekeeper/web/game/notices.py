"""The corrections that every phone and scoreboard at the table shows until the next hand is scored."""

from itertools import zip_longest

from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.store.entries import StoredGame
from scorekeeper.store.next_games import EARLIER_GAME
from scorekeeper.sync.taps.merge import NEW_PARTNERS

_MOST_SHOWN = 2


def recent_corrections(stored: StoredGame) -> list[str]:
    """Returns the texts of the latest entries that changed something already entered, oldest first."""
    texts = []
    scoring_key = None
    steps = stored.log.steps
    for place in reversed(range(1, stored.version)):
        stamp = stored.stamps[place]
        # Late taps may correct one hand and score the next at once. They share a key.
        if scoring_key not in (None, stamp.key):
            break
        before = steps[place - 1].game
        after = steps[place].game
        if stamp.author == EARLIER_GAME:
            # An older result of that game would contradict this one.
            texts.append(stamp.text)
            break
        if _is_correction(before, after) or stamp.text.startswith(NEW_PARTNERS):
            texts.append(stamp.text)
        elif after.open_number > before.open_number:
            scoring_key = stamp.key
    standing = [text for text in texts if f"Undone: {text}" != texts[0]]
    return standing[:_MOST_SHOWN][::-1]


def _is_correction(before: Game, after: Game) -> bool:
    """Entering a figure is none, and neither is undoing the last one."""
    if before.open_number > 1 and (before.table.rules, before.start) != (after.table.rules, after.start):
        return True
    pairs = zip_longest(before.hands, after.hands, fillvalue=Hand())
    return any(old is not new and _is_changed(old, new) for old, new in pairs)


def _is_changed(old: Hand, new: Hand) -> bool:
    if old.is_finished and (new.is_finished or not new.is_begun):
        return _what_scores(old) != _what_scores(new)
    return any(was and now and was != now for was, now in zip(old.bids, new.bids, strict=False))


def _what_scores(hand: Hand) -> tuple[object, ...]:
    return hand.bids, hand.took, hand.points, hand.bags, hand.thrown_in, hand.rulings

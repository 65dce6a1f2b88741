"""What the next launch needs to know before Python has started: the last score, and whether a game is on."""

import datetime

from scorekeeper.engine.words import count, figure
from scorekeeper.stats.sittings import LONGEST_BREAK
from scorekeeper.store import Store


def glance(store: Store, game_id: str) -> dict[str, object]:
    """Of the game on the screen. Away from one, of the game to carry on, or else the last that was finished."""
    listings = store.listings
    on_screen = next(iter(listings.with_ids([game_id])), None)
    shown = on_screen or listings.in_play() or next(iter(listings.latest(True, 1)), None)
    if shown is None:
        return {"inPlay": is_in_play(store)}
    return {
        "caption": "The final score" if shown.finished else f"After {count(shown.hands, 'hand')}",
        "sides": [[label, figure(total)] for label, total in zip(shown.labels, shown.totals, strict=True)],
        "inPlay": (shown.id == game_id and not shown.finished) or is_in_play(store),
    }


def is_in_play(store: Store) -> bool:
    """A game that was abandoned must not hold updates back forever."""
    for game in filter(None, (store.listings.in_play(), store.listings.in_play(of_matches=True))):
        entered = datetime.datetime.fromisoformat(store.games.load(game.id).stamps[-1].at)
        if abs(datetime.datetime.now(datetime.UTC) - entered) < LONGEST_BREAK:
            return True
    return False

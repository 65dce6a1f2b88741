"""A game with its people under other names."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.engine.scoring.game import Game, Hand, Sub
from scorekeeper.engine.typed import name_key


def renamed(game: Game, names: Mapping[str, str]) -> Game:
    """Wherever each person sat. `names` goes by the keys of their old ones."""

    def new(name: str) -> str:
        return names.get(name_key(name), name)

    hands = (_with_subs(hand, tuple(Sub(sub.seat, new(sub.name)) for sub in hand.subs)) for hand in game.hands)
    placeholders = frozenset(name for name in game.table.placeholders if new(name) == name)
    table = replace(game.table, players=tuple(map(new, game.table.players)), placeholders=placeholders)
    changed = without_idle_subs(replace(game, table=table, hands=tuple(hands)))
    for hand in changed.hands:
        table = hand.seated(table)  # It refuses two players of one name.
    return changed


def without_idle_subs(game: Game) -> Game:
    """Nobody takes over from themselves."""
    seated = dict(enumerate(game.table.players))
    hands = []
    for hand in game.hands:
        subs = tuple(sub for sub in hand.subs if name_key(sub.name) != name_key(seated[sub.seat]))
        seated |= {sub.seat: sub.name for sub in subs}
        hands.append(_with_subs(hand, subs))
    return replace(game, hands=tuple(hands))


def _with_subs(hand: Hand, subs: tuple[Sub, ...]) -> Hand:
    """The same hand if nothing differs, since the steps of a log share their hands."""
    return hand if subs == hand.subs else replace(hand, subs=subs)

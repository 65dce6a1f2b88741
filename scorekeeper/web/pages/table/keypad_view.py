"""The keypad as the page shows it, and the plan that lets a phone carry on without the server."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.engine.entry.keypad import Ask, allowed_keys, next_ask
from scorekeeper.engine.rules.bids import may_bid_blind
from scorekeeper.engine.scoring.game import Game
from scorekeeper.store.entries import StoredGame

_UNDOS_OFFLINE = 12


@dataclass(frozen=True)
class Keypad:
    ask: Ask
    allowed: list[str]
    plan: dict[str, Any]


def keypad_of(stored: StoredGame) -> Keypad:
    game, table, totals = stored.game, stored.game.table, stored.sheet.totals
    rules, past, step = table.rules, list[dict[str, Any]](), stored.log.steps[-1]
    while step.before and len(past) < _UNDOS_OFFLINE and step.before.game.table == table:
        step = step.before
        past.insert(0, _position(step.game))
    blind = [may_bid_blind(rules, totals, team) for team in range(len(totals))]
    plan = {
        "table": {
            "players": table.players,
            "labels": table.labels,
            "teams": table.teams,
            "tricks": table.tricks,
            "byPlayer": game.tricks_by_player,
            "teamBids": rules.bidding == "team",
            "board": rules.board,
            "nil": rules.nil is not None,
            "blindNil": rules.blind_nil is not None,
            "blindMin": rules.blind_min,
            "oneNil": rules.double_nil == "off",
        },
        "position": {**_position(game), "blind": blind},
        "past": past,
    }
    ask = next_ask(game)
    return Keypad(ask, allowed_keys(game, ask, totals), plan)


def _position(game: Game) -> dict[str, Any]:
    number = game.open_number
    hand = game.hand(number)
    return {
        "hand": number,
        "dealer": game.dealer_of(number),
        "bids": [bid and bid.code for bid in hand.bids] or [None] * game.table.size,
        "counts": hand.counts,
        "bidsItself": game.bids_itself(number),
    }

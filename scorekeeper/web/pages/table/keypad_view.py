"""The keypad as the page shows it, and the plan that lets a phone carry on without the server."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.engine.entry.keypad import Ask, allowed_keys, next_ask
from scorekeeper.engine.rules.bids import Bid, blind_bids_on_offer, may_bid_blind, nils_on_offer
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.words import capitalised
from scorekeeper.store.entries import StoredGame

_UNDOS_OFFLINE = 12


@dataclass(frozen=True)
class Keypad:
    ask: Ask
    allowed: list[str]
    plan: dict[str, Any]
    nil_keys: dict[str, str]
    """Each key with its label."""
    folded_keys: dict[str, str]
    """Those that there is no room to show until they are asked for."""
    fold_label: str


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
    return Keypad(ask, allowed_keys(game, ask, totals), plan, *_special_keys(table))


def _special_keys(table: Table) -> tuple[dict[str, str], dict[str, str], str]:
    nils, blinds = _labelled(nils_on_offer(table.rules)), _labelled(blind_bids_on_offer(table))
    if not (nils and table.rules.partners_bid_together):
        return nils, blinds, "Blind…"
    # The keypad asks a whole team, so a Nil has to say whose it is.
    whose: dict[str, str] = {}
    for key, label in nils.items():
        whose |= {key: label} | {f"{key}@{seat}": f"{label} for {name}" for seat, name in enumerate(table.players)}
    return {}, whose | blinds, "Nil or blind…" if blinds else "Nil…"


def _labelled(bids: list[Bid]) -> dict[str, str]:
    return {bid.code: capitalised(str(bid)) for bid in bids}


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

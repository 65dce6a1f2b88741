"""The keypad as the page shows it, and the plan that lets a phone carry on without the server."""

import math
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.engine.log.game_log import GameLog, Step
from scorekeeper.engine.log.keypad import Ask, allowed_keys, differs_by_a_tap, next_ask, other_counts
from scorekeeper.engine.log.trick_counts import TrickCounts
from scorekeeper.engine.rules.bids import Bid, blind_bids_on_offer, may_bid_blind, nils_on_offer
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_HANDS, Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import capitalised, figure
from scorekeeper.formats.short_names import ShortNames, short_names, shortened
from scorekeeper.formats.summaries import seat_bid
from scorekeeper.store.entries import StoredGame
from scorekeeper.sync.taps.figures import figures_of
from scorekeeper.sync.taps.tap import HandRef, figures_as_json

_UNDOS_OFFLINE = 12
_MOST_ROWS = 4
_LETTERS_IN_A_QUESTION = 12
"""For its names, so that the whole of it fits the narrowest phone."""


@dataclass(frozen=True)
class Chip:
    bid: str
    is_lit: bool
    is_dealer: bool


@dataclass(frozen=True)
class CountButton:
    """Turns the keypad to one team's or player's tricks."""

    seat: int
    label: str
    is_offered: bool


@dataclass(frozen=True)
class Keypad:
    ask: Ask
    question: str
    short_question: str
    is_first_bid: bool
    state: str
    """What the middle of the table says."""
    chips: list[Chip]
    is_aimed: bool
    """Whether a button has turned the keypad away from the question that is due."""
    count_buttons: list[CountButton]
    others_tricks: str
    """What the control that holds those buttons is called."""
    allowed: list[str]
    rows: int
    across: int
    plan: dict[str, Any]
    nil_keys: dict[str, str]
    """Each key with its label."""
    folded_keys: dict[str, str]
    """Those that there is no room to show until they are asked for."""
    fold_label: str


def keypad_of(stored: StoredGame, aim: Ask | None = None) -> Keypad:
    game = stored.game
    sheet = stored.sheet
    table = stored.game.latest_table
    due = next_ask(game)
    ask = aim or due
    keys = table.tricks + 1
    hand = game.hand(ask.hand)
    dealer = game.dealer_of(ask.hand)
    chips = [Chip(seat_bid(table, hand, seat), seat in ask.seats, seat == dealer) for seat in range(table.size)]
    is_first_bid = ask == due and ask.is_bid and not any(hand.bids)
    offered = other_counts(game, ask)
    count_buttons = [
        CountButton(seats[0], table.label_of(seats), seats in offered) for seats in TrickCounts(game).shares
    ]
    rows = min(_MOST_ROWS, math.ceil(keys / (5 if keys <= 15 else 7)))
    nil_keys, folded_keys, fold_label = _special_keys(table)
    return Keypad(
        ask=ask,
        question=_question(ask, table, table, is_first_bid),
        short_question=_question(ask, table, _short_names(table, alone=len(ask.seats) == 1), is_first_bid),
        is_first_bid=is_first_bid,
        state=_state(sheet),
        chips=chips,
        is_aimed=ask != due,
        count_buttons=count_buttons,
        others_tricks=_others_tricks(game),
        allowed=allowed_keys(game, ask, sheet.totals),
        rows=rows,
        across=max(5, math.ceil(keys / rows)),
        plan=_plan(stored),
        nil_keys=nil_keys,
        folded_keys=folded_keys,
        fold_label=fold_label,
    )


def _short_names(table: Table, alone: bool) -> ShortNames:
    """One player has the room of a whole team."""
    names = shortened(table, _LETTERS_IN_A_QUESTION)
    return replace(names, players=short_names(table.players, _LETTERS_IN_A_QUESTION)) if alone else names


def _question(ask: Ask, table: Table, names: Table | ShortNames, is_first_bid: bool) -> str:
    players = " & ".join(names.players[seat] for seat in ask.seats)
    subject = names.labels[ask.seats[0]] if ask.seats in table.teams else players
    if is_first_bid:
        return f"First bid: {subject}"
    return f"{'New bid' if ask.is_bid and ask.again else ask.noun(table).title()} for {subject}"


def _state(sheet: Scoresheet) -> str:
    game = sheet.game
    number = sheet.game.open_number
    last = sheet.last_hand or 0
    hand = f"Hand {number} of {last}" if number <= last else f"Hand {number}"
    kind = " breaks the tie" if sheet.tie else " bids itself" if game.bids_itself(number) else ""
    return hand + kind


def _others_tricks(game: Game) -> str:
    shares = TrickCounts(game).shares
    which = "Other" if len(shares) == 2 else "Another"
    whose = "player's" if len(shares[0]) == 1 else "team's"
    return f"{which} {whose} {game.table.word.plural}"


def _plan(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    sheet = stored.sheet
    table = game.latest_table
    rules = table.rules.in_force
    blind = [may_bid_blind(rules, sheet.totals, team) for team in range(len(table.teams))]
    return {
        "table": {
            "players": table.players,
            "labels": table.labels,
            "short": vars(_short_names(table, alone=False)),
            "shortAlone": vars(_short_names(table, alone=True)),
            "teams": table.teams,
            "tricks": table.tricks,
            "words": table.word.plural.title(),
            "byPlayer": game.tricks_by_player,
            "teamBids": rules.partners_bid_together,
            "bidRule": rules.bid_rule,
            "spades": None if table.spare_cards else table.deck.spades,
            "board": rules.board,
            "nilWaivesBoard": rules.nil_waives_board,
            "nil": rules.nil is not None,
            "blindNil": rules.blind_nil is not None,
            "blindMin": rules.blind_min,
            "oneNil": rules.double_nil == "off",
            "lastHand": sheet.last_hand,
        },
        "position": {**_position(game), "blind": blind, "tied": sheet.tie is not None},
        "past": _past(stored.log),
        "totals": [figure(total) for total in sheet.totals],
        "totalsAfter": _totals_after(sheet),
    }


def _totals_after(sheet: Scoresheet) -> dict[str, list[str]]:
    """Returns the new totals for each key that would end the hand, if it answers the question that is due."""
    game = sheet.game
    ask = next_ask(game)
    if ask.is_bid or sheet.outcome or ask.hand > MOST_HANDS:
        return {}
    counting = TrickCounts(game)
    totals = {}
    for key in allowed_keys(game, ask, sheet.totals):
        hand = counting.with_count(ask.seats, int(key))
        if hand.is_finished:
            after = score_game(game.with_hand(ask.hand, hand), sheet)
            totals[key] = [figure(total) for total in after.totals]
    return totals


def _past(log: GameLog) -> list[dict[str, Any]]:
    """Returns the latest taps, oldest first, which a phone can undo offline. Other changes need the server."""
    past: list[dict[str, Any]] = []
    step = log.steps[-1]
    while step.before and len(past) < _UNDOS_OFFLINE and (tap := _as_a_tap(step)):
        past.insert(0, tap)
        step = step.before
    return past


@cached_on_first_argument
def _as_a_tap(step: Step) -> dict[str, Any] | None:
    """Cached, because working out all twelve anew is a twelfth of a tap's work."""
    if not (step.before and differs_by_a_tap(step.before.game, step.game)):
        return None
    hand = step.game.hand(step.before.game.open_number)
    after = figures_as_json(figures_of(step.game, hand))
    aim = {"aim": step.aim} if step.aim else {}
    return {**_position(step.before.game), "after": after, **aim}


def _special_keys(table: Table) -> tuple[dict[str, str], dict[str, str], str]:
    nils = _labelled(nils_on_offer(table.rules))
    blinds = _labelled(blind_bids_on_offer(table))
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
    name = HandRef.of(game, number)
    return {
        "hand": number,
        "known": name.id,
        "ahead": name.ahead,
        "dealer": game.dealer_of(number),
        "bids": [bid and bid.code for bid in hand.bids] or [None] * game.table.size,
        "counts": hand.counts,
        "bidsItself": game.bids_itself(number),
    }

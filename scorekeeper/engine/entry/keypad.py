"""What the keypad asks next, which keys the rules allow, and what a tap does to the hand.

static/js/keypad-steps.js follows the same steps while a phone is offline; a test keeps the two in step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.bids import (
    WITH_PARTNER,
    Bids,
    blind_bids_on_offer,
    may_bid_blind,
    parse_bid,
    team_bid_problem,
)
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.checks import checked_hand
from scorekeeper.engine.scoring.game import MOST_HANDS, Game, Hand, Took
from scorekeeper.engine.typed import parse_number
from scorekeeper.engine.words import count

from .log import Entry, SetHand

Seats = tuple[int, ...]


class AskKind(StrEnum):
    BID = "bid"
    TRICKS = "tricks"


@dataclass(frozen=True)
class Ask:
    hand: int
    kind: AskKind
    seats: Seats

    @property
    def is_bid(self) -> bool:
        return self.kind == AskKind.BID

    def subject(self, table: Table) -> str:
        return table.label_of(self.seats)


def next_ask(game: Game) -> Ask:
    table, number = game.table, game.open_number
    hand = game.hand(number)
    if hand.is_bid or game.bids_itself(number):
        return Ask(number, AskKind.TRICKS, _trick_groups(game, hand)[len(hand.counts)])
    bids, dealer = _bids_so_far(table, hand), game.dealer_of(number)
    order = (table.left_of(dealer, places) for places in range(1, table.size + 1))
    seat = next(seat for seat in order if bids[seat] is None)
    if table.rules.bidding == "team":
        return Ask(
            number, AskKind.BID, tuple(member for member in table.teams[table.team_of(seat)] if not bids[member])
        )
    return Ask(number, AskKind.BID, (seat,))


def allowed_keys(game: Game, ask: Ask, totals: Sequence[int]) -> list[str]:
    """Numbers, "nil", "bn" and "b6"; where partners bid together, "nil@SEAT" and "bn@SEAT"."""
    table, hand = game.table, game.hand(ask.hand)
    if not ask.is_bid:
        return [str(tricks) for tricks in range(_most_tricks(game, hand, ask.seats) + 1)]
    team = table.team_of(ask.seats[0])
    whose = [f"@{seat}" for seat in ask.seats] if len(ask.seats) > 1 else [""]
    # 0 is Nil, which belongs to one player.
    least = 1 if table.rules.nil is not None and len(ask.seats) > 1 else 0
    numbers = range(least, table.tricks + 1)
    keys = [*map(str, numbers), *(f"nil{seat}" for seat in whose)]
    if may_bid_blind(table.rules, totals, team):
        keys += (f"bn{seat}" for seat in whose)
        if not any(hand.bids[team :: len(table.teams)]):
            keys += (bid.code for bid in blind_bids_on_offer(table))
    return [key for key in keys if not team_bid_problem(table, _with_bid(table, hand, ask.seats, key)[0], team)]


def tap(game: Game, ask: Ask, key: str) -> Entry:
    due = next_ask(game)
    hand = game.hand(due.hand)
    if ask.hand > MOST_HANDS:
        raise GameError(f"A game can have {MOST_HANDS} hands at most.")
    if ask != due and not (ask.hand == due.hand and ask.is_bid and due.is_bid and _may_bid(game, hand, ask.seats)):
        raise GameError(f"Hand {due.hand} is waiting for the {due.kind} of {due.subject(game.table)}.")
    if ask.is_bid:
        bids, seats = _with_bid(game.table, hand, ask.seats, key)
        hand, text = replace(hand, bids=bids), f"{game.table.label_of(seats)} bid {bids[seats[0]]}"
    else:
        tricks = parse_number(key)
        hand = _with_count(game, hand, ask.seats, tricks)
        text = f"{ask.subject(game.table)} took {tricks}"
    hand = checked_hand(game.with_hand(ask.hand, hand), ask.hand)
    return Entry(SetHand(ask.hand, hand), f"Hand {ask.hand}: {text}")


def _bids_so_far(table: Table, hand: Hand) -> Bids:
    return hand.bids or (None,) * table.size


def _may_bid(game: Game, hand: Hand, seats: Seats) -> bool:
    """Bids may come out of turn, so that taps kept on a phone still fit when the deal has moved on."""
    bids = _bids_so_far(game.table, hand)
    waiting = [{seat for seat in team if bids[seat] is None} for team in game.table.teams]
    return bool(seats) and any(set(seats) <= team for team in waiting)


def _with_bid(table: Table, hand: Hand, seats: Seats, key: str) -> tuple[Bids, Seats]:
    """The bids, and the seats that this key bid for."""
    code, _, whose = key.partition("@")
    bid, bids = parse_bid(code, table.rules), list(_bids_so_far(table, hand))
    if bid.is_nil and len(seats) > 1:
        seats = tuple(seat for seat in seats if str(seat) == whose)
        if not seats:
            raise GameError("A Nil belongs to one player. Choose whose it is.")
    elif bid.kind == "blind":
        seats = tuple(seat for seat in table.teams[table.team_of(seats[0])] if bids[seat] is None)
    for seat in seats:
        bids[seat] = bid if seat == seats[0] else WITH_PARTNER
    return tuple(bids), seats


def _trick_groups(game: Game, hand: Hand) -> list[Seats]:
    """Whose tricks are asked for, in order. The last of the table and the last of a team are inferred."""
    table = game.table
    if game.tricks_by_player:
        return [(seat,) for seat in range(table.size - 1)]
    nils = [(seat,) for team in table.teams for seat in hand.nils(team)[: len(team) - 1]]
    return [*table.teams[:-1], *nils]


def _shares(game: Game, hand: Hand) -> list[int]:
    """The counts that split the whole hand, with the inferred last one once the others are in."""
    asked = game.table.size - 1 if game.tricks_by_player else len(game.table.teams) - 1
    shares = list(hand.counts[:asked])
    return [*shares, game.table.tricks - sum(shares)]


def _most_tricks(game: Game, hand: Hand, seats: Seats) -> int:
    table, shares = game.table, _shares(game, hand)
    if game.tricks_by_player or seats in table.teams:
        return shares[-1]
    team = table.team_of(seats[0])
    return shares[team] - sum(tricks for seat, tricks in _nil_counts(game, hand).items() if seat in table.teams[team])


def _nil_counts(game: Game, hand: Hand) -> dict[int, int]:
    answered = list(zip(_trick_groups(game, hand), hand.counts, strict=False))
    return {seats[0]: tricks for seats, tricks in answered[len(game.table.teams) - 1 :]}


def _with_count(game: Game, hand: Hand, seats: Seats, tricks: int) -> Hand:
    most = _most_tricks(game, hand, seats)
    if not 0 <= tricks <= most:
        raise GameError(f"{game.table.names(seats)} can have taken {count(most, 'trick')} at most, not {tricks}.")
    hand = replace(hand, counts=(*hand.counts, tricks))
    if len(hand.counts) < len(_trick_groups(game, hand)):
        return hand
    return replace(hand, took=_took(game, hand), counts=())


def _took(game: Game, hand: Hand) -> Took:
    shares = _shares(game, hand)
    if game.tricks_by_player:
        return tuple(shares)
    known = _nil_counts(game, hand)
    for seats, total in zip(game.table.teams, shares, strict=True):
        carrier = next(seat for seat in seats if seat not in known)
        known[carrier] = total - sum(known.get(seat, 0) for seat in seats)
    return tuple(known.get(seat) for seat in range(game.table.size))

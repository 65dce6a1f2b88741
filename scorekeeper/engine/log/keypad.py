"""What the keypad asks next or can be aimed at, which keys the rules allow, and what a tap does to the hand.

static/js/keypad-steps.js follows the same steps while a phone is offline; a test keeps the two in step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.bid_rules import implied_bid
from scorekeeper.engine.rules.bids import (
    WITH_PARTNER,
    Bids,
    bids_problem,
    blind_bids_on_offer,
    may_bid_blind,
    nil_seats,
    parse_bid,
)
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.checks import checked_hand
from scorekeeper.engine.scoring.game import MOST_HANDS, Game, Hand
from scorekeeper.engine.typed import parse_number

from .game_log import Entry, SetHand
from .trick_counts import Seats, TrickCounts


class AskKind(StrEnum):
    BID = "bid"
    TRICKS = "tricks"


@dataclass(frozen=True)
class Ask:
    hand: int
    kind: AskKind
    seats: Seats
    again: bool = False
    """The answer replaces one. Said outright, so that a late tap never overwrites what another phone entered."""

    @property
    def is_bid(self) -> bool:
        return self.kind == AskKind.BID

    def subject(self, table: Table) -> str:
        return table.label_of(self.seats)

    def noun(self, table: Table) -> str:
        return "bid" if self.is_bid else table.word.plural


def next_ask(game: Game) -> Ask:
    table = game.table
    number = game.open_number
    if _is_counting(game):
        return Ask(number, AskKind.TRICKS, TrickCounts(game).due or ())
    bids = _bids_so_far(game)
    dealer = game.dealer_of(number)
    waiting = [seat for seat in table.in_turn_after(dealer) if bids[seat] is None]
    if table.rules.partners_bid_together:
        # A team that has begun, with a Nil, finishes before the next is asked.
        waiting.sort(key=lambda seat: not any(bids[member] for member in table.teams[table.team_of(seat)]))
    return aimed(game, AskKind.BID, waiting[0])


def aimed(game: Game, kind: AskKind, seat: int) -> Ask:
    """The question about one seat's bid or tricks, which may be its team's."""
    table = game.table
    number = game.open_number
    bids = _bids_so_far(game)
    if kind == AskKind.TRICKS:
        counting = TrickCounts(game)
        return Ask(number, kind, counting.share_of(seat), counting.is_settled(counting.share_of(seat)))
    again = bids[seat] is not None
    if not table.rules.partners_bid_together:
        return Ask(number, kind, (seat,), again)
    team = table.teams[table.team_of(seat)]
    nils = nil_seats(bids, team)
    if seat in nils:
        return Ask(number, kind, team, again)
    left_out = nils if again else [member for member in team if bids[member]]
    return Ask(number, kind, tuple(member for member in team if member not in left_out), again)


def other_counts(game: Game, shown: Ask) -> list[Seats]:
    """The teams, or players, whose tricks could be given in place of those that `shown` asks for."""
    if shown.is_bid:
        return []
    return [share for share in TrickCounts(game).shares if shown.seats[0] not in share]


def allowed_keys(game: Game, ask: Ask, totals: Sequence[int]) -> list[str]:
    """Numbers, "nil", "bn" and "b6"; where partners bid together, "nil@SEAT" and "bn@SEAT"."""
    if not ask.is_bid:
        return [str(tricks) for tricks in range(TrickCounts(game).most(ask.seats) + 1)]
    table = game.table
    bids = _bids_before(game, ask)
    team = table.team_of(ask.seats[0])
    whose = [f"@{seat}" for seat in ask.seats] if len(ask.seats) > 1 else [""]
    # 0 is Nil, which belongs to one player.
    least = 1 if table.rules.nil is not None and len(ask.seats) > 1 else 0
    numbers = range(least, table.tricks + 1)
    keys = [*map(str, numbers), *(f"nil{seat}" for seat in whose)]
    if may_bid_blind(table.rules, totals, team):
        keys += (f"bn{seat}" for seat in whose)
        if not any(bids[team :: len(table.teams)]):
            keys += (bid.code for bid in blind_bids_on_offer(table))
    return [key for key in keys if not bids_problem(table, _with_bid(table, bids, ask.seats, key)[0])]


def tap(game: Game, ask: Ask, key: str, *, skip_zeros: bool = True) -> Entry:
    """The entry for one key. Without `skip_zeros`, a hand stays open for counts that can only be 0, as in 1.0.0."""
    due = next_ask(game)
    table = game.latest_table
    if ask.hand > MOST_HANDS:
        raise GameError(f"A game can have {MOST_HANDS} hands at most.")
    if ask != due and not (ask.hand == due.hand and may_be_asked(game, ask)):
        raise GameError(f"Hand {due.hand} is waiting for the {due.noun(table)} of {due.subject(table)}.")
    if ask.is_bid:
        bids, seats = _with_bid(table, _bids_before(game, ask), ask.seats, key)
        hand = _with_bids(game.hand(ask.hand), bids)
        text = f"{table.label_of(seats)} {'changed to' if ask.again else 'bid'} {bids[seats[0]]}"
        for seat, (old, new) in enumerate(zip(_bids_so_far(game), bids, strict=True)):
            if seat not in seats and new and new != old:
                text += f", so {table.players[seat]} bids {new}"
    else:
        tricks = parse_number(key)
        hand = TrickCounts(game).with_count(ask.seats, tricks, skip_zeros=skip_zeros)
        text = f"{ask.subject(table)} took {tricks}"
    hand = checked_hand(game.with_hand(ask.hand, hand), ask.hand)
    aim = "" if ask == due else _aim_for(game, ask)
    return Entry(SetHand(ask.hand, hand, aim), f"Hand {ask.hand}: {text}")


def differs_by_a_tap(before: Game, after: Game) -> bool:
    """Returns whether all that changed is the bids or tricks of the hand that was in play."""
    number = before.open_number
    old = before.hand(number)
    new = after.hand(number)
    if (new.bids, new.took, new.counts) == (old.bids, old.took, old.counts):
        return False
    return before.with_hand(number, replace(old, bids=new.bids, took=new.took)) == after


def _aim_for(game: Game, ask: Ask) -> str:
    """The value of the button that turns the keypad to this question. Empty if none does."""
    return next((f"{ask.kind}:{seat}" for seat in ask.seats if aimed(game, ask.kind, seat) == ask), "")


def _is_counting(game: Game) -> bool:
    return game.hand(game.open_number).is_bid or game.bids_itself(game.open_number)


def _bids_so_far(game: Game) -> Bids:
    return game.hand(game.open_number).bids or (None,) * game.table.size


def may_be_asked(game: Game, ask: Ask) -> bool:
    if not ask.is_bid:
        counting = TrickCounts(game)
        is_a_count = ask.seats in (*counting.shares, *counting.untold[:1])
        return _is_counting(game) and is_a_count and counting.is_settled(ask.seats) == ask.again
    of_one_team = bool(ask.seats) and any(set(ask.seats) <= set(team) for team in game.table.teams)
    if not of_one_team or game.bids_itself(ask.hand):
        return False
    return any(_bids_so_far(game)[seat] for seat in ask.seats) == ask.again


def _bids_before(game: Game, ask: Ask) -> Bids:
    """Without those that the answer replaces. A figure that partners share goes as a whole."""
    bids = _bids_so_far(game)
    if not ask.again:
        return bids
    team = game.table.teams[game.table.team_of(ask.seats[0])]
    gone = set(ask.seats)
    sharing = set(team) - set(nil_seats(bids, team))
    if gone & sharing and any(bids[seat] == WITH_PARTNER for seat in team):
        gone |= sharing
    gone |= _follower_of(game, ask.seats[0])
    return tuple(None if seat in gone else bid for seat, bid in enumerate(bids))


def _follower_of(game: Game, seat: int) -> set[int]:
    """The later bidder, if any, whose bid is just what this seat's leaves. It is worked out again with the new one."""
    table = game.table
    bids = _bids_so_far(game)
    without = (*bids[:seat], None, *bids[seat + 1 :])
    bidders = table.in_turn_after(game.dealer_of(game.open_number))
    for later in reversed(bidders[bidders.index(seat) + 1 :]):
        if bids[later] and bids[later] == implied_bid(table, bids, later) and not implied_bid(table, without, later):
            return {later}
    return set()


def _with_bid(table: Table, before: Bids, seats: Seats, key: str) -> tuple[Bids, Seats]:
    """The bids, with any that this key implies, and the seats that it bid for."""
    code, _, whose = key.partition("@")
    bid = parse_bid(code, table.rules)
    bids = list(before)
    if bid.is_nil and len(seats) > 1:
        seats = tuple(seat for seat in seats if str(seat) == whose)
        if not seats:
            raise GameError("A Nil belongs to one player. Choose whose it is.")
    elif bid.kind == "blind":
        seats = tuple(seat for seat in table.teams[table.team_of(seats[0])] if bids[seat] is None)
    for seat in seats:
        bids[seat] = bid if seat == seats[0] else WITH_PARTNER
    made = tuple(bids)
    return tuple(each or implied_bid(table, made, seat) for seat, each in enumerate(made)), seats


def _with_bids(hand: Hand, bids: Bids) -> Hand:
    """Counts tapped so far stand, unless another Nil changes what is counted."""
    seats = tuple(range(len(bids)))
    same_counts = None not in bids and nil_seats(bids, seats) == hand.nils(seats)
    return replace(hand, bids=bids, counts=hand.counts if same_counts else ())

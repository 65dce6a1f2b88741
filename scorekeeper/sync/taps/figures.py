"""A hand as separate figures, each of which two phones can agree or disagree on."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.log.keypad import AskKind
from scorekeeper.engine.log.trick_counts import Seats, TrickCounts
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bids, parse_bid
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.typed import name_key, parse_number


class Figure(NamedTuple):
    """One player's bid, or the tricks of one team or player. As text it is "bid:1" or "tricks:0,2"."""

    kind: AskKind
    seats: Seats

    @classmethod
    def from_text(cls, text: str) -> "Figure":
        kind, _, seats = text.partition(":")
        return cls(AskKind(kind), tuple(int(seat) for seat in seats.split(",")))

    def __str__(self) -> str:
        return f"{self.kind}:{','.join(map(str, self.seats))}"


Figures = Mapping[Figure, str]
"""Each figure's value, as a record writes it: "4", "nil"."""


def figures_of(game: Game, hand: Hand) -> Figures:
    """Returns the hand's bids, and all that is known of its tricks."""
    figures = {}
    for seat, bid in enumerate(hand.bids):
        if bid:
            figures[Figure(AskKind.BID, (seat,))] = bid.code
    for seats, tricks in _tricks_of(game, hand).items():
        figures[Figure(AskKind.TRICKS, seats)] = str(tricks)
    return figures


def with_figures(game: Game, hand: Hand, figures: Figures) -> Hand:
    """Returns the hand with these bids and tricks in place of its own. Its notes, rulings and cards stay."""
    tricks = {}
    for figure, value in figures.items():
        if figure.kind == AskKind.TRICKS:
            tricks[figure.seats] = parse_number(value)
    with_bids = replace(hand, bids=_bids_in(game.table, figures))
    if hand.took and tricks == _tricks_of(game, hand):
        return with_bids
    return _with_tricks(game, replace(with_bids, took=(), counts=()), tricks)


def in_new_seats(figures: Figures, players: tuple[str, ...], table: Table) -> Figures:
    """Returns figures that were entered with `players` in the seats, for the same people at this table.

    Somebody who is not at this table passes theirs to whoever has a seat that is left over. If the partners are
    others, bids or tricks that were entered for whole teams are left out, and the keypad asks for them again.
    """
    if len(players) != table.size:
        return {}
    new_seats = _new_seats(players, table)
    new_teams = {tuple(sorted(new_seats[seat] for seat in team)) for team in table.teams}
    left_out = set()
    if new_teams != set(table.teams):
        if WITH_PARTNER.code in figures.values():
            left_out = set(AskKind)
        elif any(len(figure.seats) > 1 for figure in figures):
            left_out = {AskKind.TRICKS}
    moved = {}
    for figure, value in figures.items():
        if figure.kind not in left_out:
            seats = tuple(sorted(new_seats[seat] for seat in figure.seats))
            moved[Figure(figure.kind, seats)] = value
    return moved


def _new_seats(players: tuple[str, ...], table: Table) -> list[int]:
    seat_by_name = {name_key(name): seat for seat, name in enumerate(table.players)}
    found = [seat_by_name.get(name_key(name)) for name in players]
    left_over = (seat for seat in range(table.size) if seat not in found)
    return [next(left_over) if seat is None else seat for seat in found]


def _bids_in(table: Table, figures: Figures) -> Bids:
    bids = []
    for seat in range(table.size):
        code = figures.get(Figure(AskKind.BID, (seat,)))
        bids.append(None if code is None else parse_bid(code, table.rules))
    return tuple(bids) if any(bids) else ()


def _counting(game: Game, hand: Hand) -> TrickCounts:
    return TrickCounts(replace(game, hands=(Hand(hand.bids, counts=hand.counts),)))


def _tricks_of(game: Game, hand: Hand) -> dict[Seats, int]:
    if not hand.took:
        return _counting(game, hand).known if hand.counts else {}
    tricks = {team: hand.tricks_of(team) for team in game.table.teams}
    for seat in range(game.table.size):
        own = hand.own_tricks(game.table, seat)
        if own is not None:
            tricks[(seat,)] = own
    return tricks


def _with_tricks(game: Game, hand: Hand, tricks: Mapping[Seats, int]) -> Hand:
    """Counts the tricks in as the keypad would, since what it asks for depends on who bid Nil."""
    if not tricks:
        return hand
    table = game.table
    players = [(seat,) for seat in range(table.size)]
    if not set(tricks) <= {*table.teams, *players}:
        raise GameError("They were entered for other teams.")
    # The table may have changed its mind about entering tricks by team or by player.
    by_player = set(players) <= set(tricks) or set(tricks) <= set(players)
    as_entered = replace(game, tricks_by_player=by_player)
    shares = _counting(as_entered, hand).shares
    for seats in sorted(tricks, key=lambda seats: (seats not in shares, table.team_of(seats[0]), seats)):
        counting = _counting(as_entered, hand)
        is_open = seats == counting.due or (seats in shares and not counting.is_settled(seats))
        if is_open and not hand.took:
            counted = counting.with_count(seats, tricks[seats])
            hand = replace(hand, took=counted.took, counts=counted.counts)
    for seats, counted_tricks in _tricks_of(as_entered, hand).items():
        if tricks.get(seats, counted_tricks) != counted_tricks:
            raise GameError(f"Those {table.word.plural} do not add up.")
    if shares != _counting(game, hand).shares:
        return replace(hand, counts=())
    return hand


def merged(seen: Figures, mine: Figures, theirs: Figures, prefer: Figures | None = None) -> Figures | None:
    """Returns what two phones that both started from `seen` have entered between them.

    If they gave one figure two values, it returns None, unless `prefer` is `mine` or `theirs`. Then all of that
    phone's bids, or all of its tricks, are used, because one figure can depend on another.
    """
    result = {}
    in_conflict = set()
    for figure in {*mine, *theirs}:
        old = seen.get(figure)
        values = {mine.get(figure), theirs.get(figure)}
        new_values = values - {old, None}
        if len(new_values) > 1:
            in_conflict.add(figure.kind)
        elif new_values:
            result[figure] = str(new_values.pop())
        elif old is not None and None not in values:
            result[figure] = old
    if not in_conflict:
        return result
    if prefer is None:
        return None
    for figure, value in prefer.items():
        if figure.kind in in_conflict:
            result[figure] = value
    return result

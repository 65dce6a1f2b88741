"""A hand's tricks, tapped in a count at a time and in any order. What can be inferred is never asked."""

from copy import copy
from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.scoring.game import Game, Hand, Took
from scorekeeper.engine.words import count

Seats = tuple[int, ...]


class TrickCounts:
    """Of the hand in play. Its *shares* split the hand between teams, or players; a Nil's count is part of a share."""

    def __init__(self, game: Game) -> None:
        self._table, self._hand = table, hand = game.latest_table, game.hand(game.open_number)
        self.shares: list[Seats] = [(seat,) for seat in range(table.size)]
        self._nils: list[Seats] = []
        if not game.tricks_by_player:
            self.shares = list(table.teams)
            self._nils = [(seat,) for team in table.teams for seat in hand.nils(team)[: len(team) - 1]]
        # The order of `Hand.counts`. It is stored, and the last share is the one that is seldom asked.
        self._order = [*self.shares[:-1], *self._nils, self.shares[-1]]
        self._known = {seats: told for seats, told in zip(self._order, hand.counts, strict=False) if told is not None}

    @property
    def untold(self) -> list[Seats]:
        """The counts that nobody has given, in the order of asking. The last share is left out: it is the rest."""
        return [*self._open_shares()[:-1], *(seats for seats in self._nils if seats not in self._known)]

    @property
    def due(self) -> Seats | None:
        """The count to ask for next. One that can only be 0 is passed over while another is in doubt."""
        return next(iter(self._in_doubt() or self.untold), None)

    @property
    def known(self) -> dict[Seats, int]:
        """The counts that were told, and any that follows from them."""
        return self._known if self.due in self.shares else self._known | self._totals()

    def share_of(self, seat: int) -> Seats:
        return next(seats for seats in self.shares if seat in seats)

    def is_settled(self, seats: Seats) -> bool:
        """Whether a share has been told, or follows from the others."""
        return seats in self._known or [seats] == self._open_shares()

    def most(self, seats: Seats) -> int:
        if seats in self.shares:
            return self._table.tricks - sum(self._kept_beside(seats).values())
        team = self.share_of(seats[0])
        return self._totals()[team] - sum(self._known.get((seat,), 0) for seat in team)

    def with_count(self, seats: Seats, tricks: int, *, skip_zeros: bool = True) -> Hand:
        """The hand with this count, and with its tricks once no other count is in doubt."""
        table = self._table
        most = self.most(seats)
        if not 0 <= tricks <= most:
            raise GameError(f"{table.names(seats)} can only have taken {count(most, table.word)}, not {tricks}.")
        after = copy(self)
        after._known = {**(self._kept_beside(seats) if seats in self.shares else self._known), seats: tricks}
        still_to_ask = after._in_doubt() if skip_zeros else after.untold
        if not still_to_ask:
            return replace(self._hand, took=after._took(), counts=())
        last = max(map(self._order.index, after._known))
        return replace(self._hand, counts=tuple(map(after._known.get, self._order[: last + 1])))

    def _open_shares(self) -> list[Seats]:
        return [seats for seats in self.shares if seats not in self._known]

    def _in_doubt(self) -> list[Seats]:
        return [seats for seats in self.untold if self.most(seats) > 0]

    def _kept_beside(self, share: Seats) -> dict[Seats, int]:
        """Telling the share that was inferred puts the others in doubt, so they are asked again."""
        if share not in self._known and self.is_settled(share):
            return {}
        return {seats: told for seats, told in self._known.items() if seats in self.shares and seats != share}

    def _totals(self) -> dict[Seats, int]:
        rest = self._table.tricks - sum(self._known.get(seats, 0) for seats in self.shares)
        return {seats: self._known.get(seats, rest) for seats in self.shares}

    def _took(self) -> Took:
        took = {seats[0]: self._known.get(seats, 0) for seats in self._nils}
        for seats, total in self._totals().items():
            carrier = next(seat for seat in seats if seat not in took)
            took[carrier] = total - sum(took.get(seat, 0) for seat in seats)
        return tuple(took.get(seat) for seat in range(self._table.size))

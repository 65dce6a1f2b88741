"""A game with its people in other seats, and all that they did moved with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play.books import Books, Pile, Played
from scorekeeper.engine.play.tricks import Play
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bids, nil_seats
from scorekeeper.engine.scoring.game import Game, Hand, Penalty, Ruling, Start, Took

_T = TypeVar("_T")


def reseated(game: Game, order: Sequence[int]) -> Game:
    """`order` gives the old seat of whoever now has each one."""
    move, table, start = _Move(game, order), game.table, game.start
    return replace(
        game,
        table=replace(table, players=move.by_seat(table.players), team_names=move.by_team(table.team_names)),
        dealer=order.index(game.dealer),
        hands=tuple(move.hand(hand, number) for number, hand in enumerate(game.hands, 1)),
        stop=game.stop and replace(game.stop, conceded_by=move.seat(game.stop.conceded_by)),
        start=start and Start(*map(move.by_team, (start.totals, start.bags, start.sets))),
    )


class _Move:
    """Where partnerships change, a figure that was given for a whole team stays with that team's seats."""

    def __init__(self, game: Game, order: Sequence[int]) -> None:
        self._table = table = game.table
        self._order = order
        came_from = [{table.team_of(order[seat]) for seat in seats} for seats in table.teams]
        self._teams_hold = all(len(teams) == 1 for teams in came_from)

    def seat(self, old: int | None) -> int | None:
        return None if old is None else self._order.index(old)

    def by_seat(self, values: tuple[_T, ...]) -> tuple[_T, ...]:
        return tuple(values[old] for old in self._order) if values else ()

    def by_team(self, values: tuple[_T, ...]) -> tuple[_T, ...]:
        if not values or not self._teams_hold:
            return values
        return tuple(values[self._table.team_of(old)] for old in self._order[: len(values)])

    def hand(self, hand: Hand, number: int) -> Hand:
        new = self._order.index
        return replace(
            hand,
            bids=self._bids(hand, number),
            took=self._took(hand, number),
            dealer=self.seat(hand.dealer),
            rulings=tuple(map(self._ruling, hand.rulings)),
            play=self._play(hand.play),
            counts=(),
            points=self.by_team(hand.points),
            bags=self.by_team(hand.bags),
            subs=tuple(replace(sub, seat=new(sub.seat)) for sub in hand.subs),
        )

    def _play(self, play: Play) -> Play:
        """A trick's cards were entered as they fell, so only its leader moves."""
        return replace(
            play,
            tricks=tuple(replace(trick, leader=self._order.index(trick.leader)) for trick in play.tricks),
            shows=tuple(replace(shown, seat=self._order.index(shown.seat)) for shown in play.shows),
            claimer=self.seat(play.claimer),
            lead=self.seat(play.lead),
            books=play.books and self._books(play.books),
        )

    def _books(self, books: Books) -> Books:
        piles = (
            Pile(
                self.seat(pile.seat) if self._teams_hold else pile.seat,
                tuple(replace(book, leader=self.seat(book.leader)) for book in pile.books),
            )
            for pile in books.piles
        )
        new = self._order.index
        facts = (replace(fact, seat=new(fact.seat)) if isinstance(fact, Played) else fact for fact in books.facts)
        return Books(tuple(piles), tuple(facts), self.seat(books.first_leader))

    def _ruling(self, ruling: Ruling) -> Ruling:
        stays = isinstance(ruling, Penalty) and ruling.by_team and not self._teams_hold
        seat = ruling.seat if stays else self._order.index(ruling.seat)
        return replace(ruling, seat=seat, evidence=self._play(ruling.evidence))

    def _bids(self, hand: Hand, number: int) -> Bids:
        if self._teams_hold or WITH_PARTNER not in hand.bids:
            return self.by_seat(hand.bids)
        if any(self._order[seat] != seat for seat in nil_seats(hand.bids, range(self._table.size))):
            raise self._cannot_be_split(number)
        return hand.bids

    def _took(self, hand: Hand, number: int) -> Took:
        if self._teams_hold or None not in hand.took:
            return self.by_seat(hand.took)
        nils = hand.nils(tuple(range(self._table.size)))
        took = {self._order.index(seat): hand.took[seat] or 0 for seat in nils}
        for seats in self._table.teams:
            rest = hand.tricks_of(seats) - sum(took.get(seat, 0) for seat in seats)
            carriers = [seat for seat in seats if seat not in took][:1]
            if rest < 0 or (rest and not carriers):
                raise self._cannot_be_split(number)
            took |= dict.fromkeys(carriers, rest)
        return tuple(map(took.get, range(self._table.size)))

    def _cannot_be_split(self, number: int) -> GameError:
        return GameError(f"Hand {number} has a Nil beside a whole team's figure, which does not fit other partners.")

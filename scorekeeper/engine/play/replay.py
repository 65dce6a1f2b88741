"""Building a hand's play one card at a time, and stepping through it."""

from dataclasses import dataclass, replace

from scorekeeper.engine.cards import Card
from scorekeeper.engine.rules.table import Table

from .tricks import Play, Shown, Trick


@dataclass(frozen=True)
class Moment:
    """The table after some number of cards. A finished trick stays in view until the next card."""

    index: int
    trick: Trick | None
    turn: int | None
    taken: tuple[int, ...]


def cards_played(play: Play) -> int:
    return sum(len(trick.cards) for trick in play.tricks)


def moment_at(table: Table, dealer: int, play: Play, position: int) -> Moment:
    index = max(0, position - 1) // table.size
    if not play.tricks:
        return Moment(0, None, table.left_of(dealer), play.taken(table))
    trick = replace(play.tricks[index], cards=play.tricks[index].cards[: position - index * table.size])
    taken = Play((*play.tricks[:index], trick)).taken(table)
    if not trick.is_finished(table):
        return Moment(index, trick, table.left_of(trick.leader, len(trick.cards)), taken)
    if index + 1 < len(play.tricks):
        return Moment(index, trick, play.tricks[index + 1].leader, taken)
    return Moment(index, trick, None if (trick.number or index + 1) == table.tricks else trick.winner(table), taken)


def with_card(table: Table, dealer: int, play: Play, card: Card, leader: int | None = None) -> Play:
    """The next card, played in turn unless another `leader` starts the trick. It leaves any shown hand."""
    last = play.tricks[-1] if play.tricks else None
    if last and not last.is_finished(table):
        earlier, trick = play.tricks[:-1], replace(last, cards=(*last.cards, card))
    else:
        due = last.winner(table) if last else table.left_of(dealer)
        number = last.number and last.number + 1 if last else 1
        earlier, trick = play.tricks, Trick(due if leader is None else leader, (card,), number, follows=True)
    seat = table.left_of(trick.leader, len(trick.cards) - 1)
    held = list(play.shown_by(seat))
    if card in held:
        held.remove(card)
    return with_shown(Play((*earlier, trick), play.shows), seat, tuple(held))


def without_last_card(table: Table, play: Play, *, was_held: bool = False) -> Play:
    """The card goes back among those shown if it came from there, or if the rest of that hand is all shown."""
    if not play.tricks:
        return play
    *_, (seat, card) = play.tricks[-1].seats(table)
    last, held = replace(play.tricks[-1], cards=play.tricks[-1].cards[:-1]), play.shown_by(seat)
    without = Play((*play.tricks[:-1], last) if last.cards else play.tricks[:-1], play.shows)
    is_all_shown = held and not play.unshown(table, seat)
    return with_shown(without, seat, (*held, card)) if was_held or is_all_shown else without


def with_shown(play: Play, seat: int, cards: tuple[Card, ...]) -> Play:
    others = tuple(shown for shown in play.shows if shown.seat != seat)
    return Play(play.tricks, (*others, Shown(seat, cards)) if cards else others)

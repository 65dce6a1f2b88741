"""Building a hand's play one card at a time, and stepping through it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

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
        earlier = play.tricks[:-1]
        trick = replace(last, cards=(*last.cards, card))
    else:
        due = last.winner(table) if last else table.left_of(dealer)
        number = last.number and last.number + 1 if last else 1
        earlier = play.tricks
        trick = Trick(due if leader is None else leader, (card,), number, follows=True)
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
    last = replace(play.tricks[-1], cards=play.tricks[-1].cards[:-1])
    held = play.shown_by(seat)
    without = Play((*play.tricks[:-1], last) if last.cards else play.tricks[:-1], play.shows)
    is_all_shown = held and not play.unshown(table, seat)
    return with_shown(without, seat, (*held, card)) if was_held or is_all_shown else without


def with_trick_cards(table: Table, play: Play, cards: Sequence[tuple[Card, ...]]) -> Play:
    """The same tricks with other cards. Where a winner led the next trick, the new winner does."""
    tricks: list[Trick] = []
    for index, old in enumerate(play.tricks):
        leader = old.leader
        if index and old.follows and leader == play.tricks[index - 1].winner(table):
            leader = tricks[-1].winner(table)
        tricks.append(replace(old, leader=leader, cards=cards[index]))
    return replace(play, tricks=tuple(tricks))


def with_card_changed(table: Table, play: Play, place: int, card: Card) -> Play:
    """Another card at this place of `play.cards`. If it is on record elsewhere, the two trade places."""
    rest = iter(cards_with(table, play, place, card))
    played = [tuple(islice(rest, len(trick.cards))) for trick in play.tricks]
    shows = [Shown(shown.seat, tuple(islice(rest, len(shown.cards)))) for shown in play.shows]
    return replace(with_trick_cards(table, play, played), shows=tuple(shows))


def cards_with(table: Table, play: Play, place: int, card: Card) -> list[Card]:
    """`play.cards` after that change."""
    cards = play.cards
    other = place_to_trade(table, play, place, card)
    if other is not None:
        cards[other] = cards[place]
    cards[place] = card
    return cards


def place_to_trade(table: Table, play: Play, place: int, card: Card) -> int | None:
    """Where `card` must be taken from to put it at `place`: its last place, or None if the deck has one to spare."""
    others = [at for at, each in enumerate(play.cards) if each == card and at != place]
    return others[-1] if len(others) == table.deck.packs else None


def moved_round(table: Table, play: Play, steps: int) -> Play:
    """The tricks since the deal, had the first been led `steps` seats to the left. Shown cards do not move."""
    tricks = list(play.tricks)
    for index, trick in enumerate(play.tricks):
        if not trick.follows:
            break
        tricks[index] = replace(trick, leader=table.left_of(trick.leader, steps))
    return replace(play, tricks=tuple(tricks))


def with_shown(play: Play, seat: int, cards: tuple[Card, ...]) -> Play:
    others = tuple(shown for shown in play.shows if shown.seat != seat)
    return Play(play.tricks, (*others, Shown(seat, cards)) if cards else others)

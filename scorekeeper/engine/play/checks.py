"""Refuses cards that cannot have been dealt or played. Faults of play are the referee's business."""

from scorekeeper.engine.cards import Card, card_name
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, listing

from .ending import ending_of
from .tricks import Play, place_name


def check_play(table: Table, dealer: int, play: Play) -> None:
    _check_each_card(table, play)
    gone = _check_tricks(table, play)
    waiting = play.yet_to_play(table)
    for index, shown in enumerate(play.shows):
        holds = len(play.shown_by(shown.seat))
        most = table.tricks - gone + (1 if shown.seat in waiting else 0)
        if holds > most:
            name, extra = table.players[shown.seat], card_name(play.shown_by(shown.seat)[most])
            message = f"{name} shows {count(holds, 'card')} but can hold only {most} by then."
            raise GameError(f"{message} The {extra} is one too many.", "shows", index)
    if play.claimer is not None:
        ending_of(table, dealer, play)


def _check_each_card(table: Table, play: Play) -> None:
    """Every card is in the deck, and appears no more often than the deck holds it."""
    cards = play.cards
    if len(table.deck.suit.keys() & cards) == len(cards):
        return
    places = [
        (card, seat, "trick", index) for index, trick in enumerate(play.tricks) for seat, card in trick.seats(table)
    ]
    places += [(card, shown.seat, "shows", index) for index, shown in enumerate(play.shows) for card in shown.cards]

    def where(seat: int, part: str, index: int) -> str:
        if part == "shows":
            return f"shown by {table.players[seat]}"
        return f"played by {table.players[seat]} in {place_name(table, play.tricks, index)}"

    seen: dict[Card, list[tuple[int, str, int]]] = {}
    for card, seat, part, index in places:
        if card not in table.deck.suit:
            message = f"The {card_name(card)} ({card}), {where(seat, part, index)}, is not in this deck."
            raise GameError(message, part, index)
        seen.setdefault(card, []).append((seat, part, index))
        if len(seen[card]) > table.deck.packs:
            times = "twice" if table.deck.packs == 1 else "three times"
            both = listing([where(*place) for place in seen[card]])
            raise GameError(f"The {card_name(card)} ({card}) appears {times}: {both}.", part, index)


def _check_tricks(table: Table, play: Play) -> int:
    """Returns the fewest tricks that can have been led so far."""
    gone = 0
    for index, trick in enumerate(play.tricks):
        if not trick.is_finished(table):
            _check_odd_size(table, play, index)
        if trick.number is not None and trick.number <= gone:
            message = f"Trick {trick.number} is out of order: the next can be trick {gone + 1} at the earliest."
            raise GameError(table.word.put_in(message), "trick", index)
        gone = trick.number or gone + 1
        if gone > table.tricks:
            raise GameError(f"That would be {table.word} {gone}; a hand has {table.tricks}.", "trick", index)
    return gone


def _check_odd_size(table: Table, play: Play, index: int) -> None:
    cards = play.tricks[index].cards
    size = f"{place_name(table, play.tricks, index).capitalize()} has {count(len(cards), 'card')}"
    if len(cards) > table.size:
        extra = card_name(cards[table.size])
        raise GameError(f"{size} for {table.size} players. The {extra} is one too many.", "trick", index)
    if not cards or index < len(play.tricks) - 1:
        raise GameError(f"{size}; it needs {table.size}. Only the last may be unfinished.", "trick", index)

"""Refuses cards that cannot have been dealt or played. Faults of play are the referee's business."""

from dataclasses import dataclass

from scorekeeper.engine.cards import Card, card_name
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count, listing

from .tricks import Play, place_name, spades_broken


@dataclass(frozen=True)
class Ending:
    """The position at which a claim is made, with every remaining card face up."""

    hands: tuple[tuple[Card, ...], ...]
    leader: int
    trick: tuple[Card, ...]
    """Cards already played to the trick in progress, from the leader on."""
    broken: bool
    """Whether spades may be led, going by the finished tricks."""

    @property
    def tricks_left(self) -> int:
        return max(map(len, self.hands))


def check_play(table: Table, dealer: int, play: Play) -> None:
    _check_each_card(table, play)
    gone = _check_tricks(table, play)
    waiting = _yet_to_play(table, play)
    for index, shown in enumerate(play.shows):
        holds, most = len(play.shown_by(shown.seat)), table.tricks - gone + (shown.seat in waiting)
        if holds > most:
            name, extra = table.players[shown.seat], card_name(play.shown_by(shown.seat)[most])
            message = f"{name} shows {count(holds, 'card')} but can hold only {most} by then."
            raise GameError(f"{message} The {extra} is one too many.", "shows", index)
    if play.claimer is not None:
        ending_of(table, dealer, play)


def _check_each_card(table: Table, play: Play) -> None:
    """Every card is in the deck, and appears no more often than the deck holds it."""
    cards = [card for trick in play.tricks for card in trick.cards]
    cards += [card for shown in play.shows for card in shown.cards]
    if len(table.deck.suit.keys() & cards) == len(cards):
        return
    places = [
        (card, seat, "trick", index) for index, trick in enumerate(play.tricks) for seat, card in trick.seats(table)
    ]
    places += [(card, shown.seat, "shows", index) for index, shown in enumerate(play.shows) for card in shown.cards]

    def where(seat: int, part: str, index: int) -> str:
        if part == "shows":
            return f"shown by {table.players[seat]}"
        return f"played by {table.players[seat]} in {place_name(play.tricks, index)}"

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
            raise GameError(message, "trick", index)
        gone = trick.number or gone + 1
        if gone > table.tricks:
            raise GameError(f"That would be trick {gone}; a hand has {table.tricks}.", "trick", index)
    return gone


def _check_odd_size(table: Table, play: Play, index: int) -> None:
    cards = play.tricks[index].cards
    size = f"{place_name(play.tricks, index).capitalize()} has {count(len(cards), 'card')}"
    if len(cards) > table.size:
        extra = card_name(cards[table.size])
        raise GameError(f"{size} for {table.size} players. The {extra} is one too many.", "trick", index)
    if not cards or index < len(play.tricks) - 1:
        raise GameError(f"{size}; it needs {table.size}. Only the last may be unfinished.", "trick", index)


def _yet_to_play(table: Table, play: Play) -> set[int]:
    if not play.tricks:
        return set()
    return set(range(table.size)) - {seat for seat, _ in play.tricks[-1].seats(table)}


def ending_of(table: Table, dealer: int, play: Play) -> Ending:
    hands = tuple(play.shown_by(seat) for seat in range(table.size))
    waiting = _yet_to_play(table, play)
    after_trick = {len(held) - (seat in waiting) for seat, held in enumerate(hands)}
    if len(after_trick) > 1 or min(after_trick) < 0 or not any(hands):
        sizes = listing([f"{name} {len(held)}" for name, held in zip(table.players, hands, strict=True)])
        raise GameError(f"A claim needs every player's remaining cards, and these are uneven: {sizes}.", "claim")
    finished = play.tricks[:-1] if waiting else play.tricks
    played = table.tricks - max(map(len, hands))
    trick = play.tricks[-1].cards if waiting else ()

    known = spades_broken(table, (done.cards for done in finished))
    if known or len(finished) == played:
        if play.broken not in (None, known) and table.rules.spade_lead != "anytime":
            raise GameError(f"The tricks show that spades are {'' if known else 'not '}broken.", "broken")
        broken = known
    else:
        broken = play.broken is not False
    return Ending(hands, _leader_at_claim(table, dealer, play, played), trick, broken)


def _leader_at_claim(table: Table, dealer: int, play: Play, played: int) -> int:
    last = play.tricks[-1] if play.tricks else None
    if last and not last.is_finished(table):
        if last.number not in (None, played + 1):
            raise GameError("A claim needs every player's remaining cards, and some are missing.", "claim")
        leader = last.leader
    elif last and last.number == played:
        leader = last.winner(table)
    elif play.lead is not None:
        leader = play.lead
    elif last and last.number is None:
        leader = last.winner(table)
    elif played == 0:
        leader = table.left_of(dealer)
    else:
        raise GameError('The tricks do not say who leads at the claim. Add a line "Lead: NAME".', "claim")
    if play.lead not in (None, leader):
        raise GameError(f"The tricks show that {table.players[leader]} has the lead.", "lead")
    return leader

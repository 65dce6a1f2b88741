"""The fewest books that prove a renege, and the sentence that says how."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.histories import SHOWN, Histories, HistorySearch, Watch, bits
from scorekeeper.engine.words import listing


@dataclass(frozen=True)
class Proof:
    seats: tuple[int, ...]
    """The accused."""
    suits: tuple[str, ...]
    failed_in: tuple[int, ...]
    """In every history, one of the accused fails to follow one of the suits in one of these books,"""
    seen_in: tuple[int, ...]
    """and later plays that suit in one of these."""
    card: Card | None
    """The card that did not follow, if it is always the same."""

    @property
    def books(self) -> set[int]:
        return {*self.failed_in, *self.seen_in} - {SHOWN}

    def sentence(self, who: str) -> str:
        suits = listing([f"{SUIT_NAMES[suit]}s" for suit in self.suits], "or")
        failed = f"played the {card_name(self.card)} when {suits} were led" if self.card else f"did not follow {suits}"
        verbs = ["played"] if set(self.seen_in) - {SHOWN} else []
        if SHOWN in self.seen_in:
            verbs.append("showed")
        seen = f"a {SUIT_NAMES[self.suits[0]]}" if len(self.suits) == 1 else "the suit that was led"
        return f"In every order of play that fits, {who} {failed}, and later {listing(verbs, 'or')} {seen}."


def proof_against(histories: Histories, seats: Sequence[int]) -> Proof:
    """Leaves out whatever the proof stands without. Out of time, it is longer but still sound."""
    suits, books = list(SUIT_NAMES), range(len(histories.all))
    watch = Watch(bits(seats), unseen=frozenset(() if histories.shown else [SHOWN]))

    def proves(narrower: Watch) -> bool:
        return not HistorySearch(histories, narrower).exists()

    with suppress(TimeoutError):
        for suit in SUIT_NAMES:
            if proves(narrower := replace(watch, bits=watch.bits & ~bits(seats, suit))):
                watch = narrower
                suits.remove(suit)
        for index in reversed(books):
            if proves(narrower := replace(watch, excused=watch.excused | {index})):
                watch = narrower
        for index in (*reversed(books), SHOWN):
            if proves(narrower := replace(watch, unseen=watch.unseen | {index})):
                watch = narrower
    failed_in = tuple(index for index in books if index not in watch.excused)
    seen_in = tuple(index for index in (*books, SHOWN) if index not in watch.unseen)
    suit_of = histories.table.deck.suit
    strays = {card for index in failed_in for card in histories.all[index].cards if [suit_of[card]] != suits}
    return Proof(tuple(seats), tuple(suits), failed_in, seen_in, strays.pop() if len(strays) == 1 else None)

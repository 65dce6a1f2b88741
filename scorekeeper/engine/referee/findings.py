"""Finds what the cards on record prove, and nothing that they do not."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.legal import spades_broken
from scorekeeper.engine.play.tricks import Play, place_name
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.words import count


class FindingKind(StrEnum):
    RENEGE = "renege"
    EARLY_SPADE_LEAD = "early_spade_lead"
    LEAD_OUT_OF_TURN = "lead_out_of_turn"
    COUNT_MISMATCH = "count_mismatch"


class Conclusion(StrEnum):
    FAULTS = "faults"
    CLEAN = "clean"
    NOTHING_PROVEN = "nothing proven"


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    text: str
    trick: int | None = None
    seat: int | None = None
    card: Card | None = None
    proof: Card | None = None
    index: int | None = None
    """Which of the listed tricks it happened in; known even when the trick's number is not."""


@dataclass(frozen=True)
class Review:
    complete: bool
    winners: tuple[int, ...]
    taken: tuple[int, ...]
    findings: tuple[Finding, ...]
    verdict: Conclusion

    @property
    def summary(self) -> str:
        return {
            Conclusion.FAULTS: f"The cards prove {count(len(self.findings), 'fault')}.",
            Conclusion.CLEAN: "Clean: every trick is on record, and no rule was broken.",
            Conclusion.NOTHING_PROVEN: "Nothing proven. These cards show no fault, but they are not the whole hand.",
        }[self.verdict]


def review_hand(table: Table, dealer: int, hand: Hand) -> Review:
    play = hand.play
    taken = play.taken(table)
    findings = [finding for index in range(len(play.tricks)) for finding in _faults(table, dealer, play, index)]
    if hand.took and (mismatch := _count_mismatch(table, hand, taken)):
        findings.append(mismatch)
    complete = play.is_complete(table)
    whole = complete and all(trick.follows for trick in play.tricks)
    verdict = Conclusion.FAULTS if findings else Conclusion.CLEAN if whole else Conclusion.NOTHING_PROVEN
    return Review(complete, play.winners(table), taken, tuple(findings), verdict)


def _faults(table: Table, dealer: int, play: Play, index: int) -> Iterator[Finding]:
    trick, suit = play.tricks[index], table.deck.suit
    led, place = suit[trick.cards[0]], place_name(play.tricks, index)

    def finding(kind: FindingKind, seat: int, card: Card, proof: Card | None, text: str) -> Finding:
        return Finding(kind, f"{table.players[seat]} {text}", trick.number, seat, card, proof, index)

    lead = f"led the {card_name(trick.cards[0])} to {place}"
    if trick.follows:
        last = play.tricks[index - 1] if index else None
        due = last.winner(table) if last else table.left_of(dealer)
        if trick.leader != due:
            proof = last.winning_card(table) if last else None
            why = "is on the dealer's left, and leads first"
            if proof:
                why = f"won the trick before with the {card_name(proof)}, and the winner leads"
            text = f"{lead} out of turn: {table.players[due]} {why}."
            yield finding(FindingKind.LEAD_OUT_OF_TURN, trick.leader, trick.cards[0], proof, text)

    earlier = (earlier.cards for earlier in play.tricks[:index])
    if led == SPADES and trick.number == index + 1 and not spades_broken(table, earlier):
        for proof, later in _held_later(table, play, index, trick.leader):
            if suit[proof] != SPADES:
                seen = _came_to_light(play, proof, later)
                rule = "Only a player with nothing but spades may lead one that early."
                text = f"{lead} before spades were broken, and later {seen}. {rule}"
                yield finding(FindingKind.EARLY_SPADE_LEAD, trick.leader, trick.cards[0], proof, text)
                break

    for seat, card in trick.seats(table):
        if suit[card] == led:
            continue
        for proof, later in _held_later(table, play, index, seat):
            if suit[proof] == led:
                seen = _came_to_light(play, proof, later)
                played = f"played the {card_name(card)} to {place}, when {SUIT_NAMES[led]}s were led"
                text = f"reneged: {played}, and later {seen}. You must follow suit if you can."
                yield finding(FindingKind.RENEGE, seat, card, proof, text)
                break


def _held_later(table: Table, play: Play, index: int, seat: int) -> Iterator[tuple[Card, int | None]]:
    """Cards that a seat is known to have still held after a trick, each with the trick it went to, if any."""
    for later in range(index + 1, len(play.tricks)):
        trick = play.tricks[later]
        turn = (seat - trick.leader) % table.size
        if turn < len(trick.cards):
            yield trick.cards[turn], later
    for card in play.shown_by(seat):
        yield card, None


def _came_to_light(play: Play, card: Card, index: int | None) -> str:
    if index is None:
        return f"showed the {card_name(card)}"
    return f"played the {card_name(card)} to {place_name(play.tricks, index)}"


def _count_mismatch(table: Table, hand: Hand, taken: tuple[int, ...]) -> Finding | None:
    # The figures add up to a whole hand, so they fit the cards unless one is below what was seen.
    groups: list[tuple[int, ...]] = [(seat,) for seat in range(table.size) if hand.took[seat] is not None]
    groups += [tuple(seat for seat in seats if seat not in hand.nils(seats)) for seats in table.teams]
    for seats in groups:
        won, written = sum(taken[seat] for seat in seats), hand.tricks_of(seats)
        if won > written:
            seen = f"The cards show {table.names(seats)} winning {count(won, 'trick')}"
            return Finding(
                FindingKind.COUNT_MISMATCH, f"{seen}, but the score has {written}. It stands until corrected."
            )
    return None

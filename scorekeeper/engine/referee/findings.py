"""Finds what the cards on record prove, and nothing that they do not."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain

from scorekeeper.engine.cards import CLUBS, SPADES, SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.legal import opening_club, spades_broken
from scorekeeper.engine.play.tricks import Play, place_name
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Hand
from scorekeeper.engine.words import capitalised, count, listing

from .false_bids import FalseBid, false_bids


class FindingKind(StrEnum):
    RENEGE = "renege"
    EARLY_SPADE_LEAD = "early_spade_lead"
    LEAD_OUT_OF_TURN = "lead_out_of_turn"
    NOT_LOWEST_CLUB = "not_lowest_club"
    COUNT_MISMATCH = "count_mismatch"
    FALSE_BID = "false_bid"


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
    spades: tuple[Card, ...] | None = None
    """Those that show a false bid, as in `FalseBid`."""


_HEADLINES = {
    FindingKind.RENEGE: "reneged",
    FindingKind.FALSE_BID: "made a false bid",
    FindingKind.EARLY_SPADE_LEAD: "led spades too early",
    FindingKind.LEAD_OUT_OF_TURN: "led out of turn",
    FindingKind.NOT_LOWEST_CLUB: "didn't play the lowest club",
}
NOT_PROVEN = "Not proven"

_Fault = tuple[FindingKind, int, Card, Card | None, str]
"""The kind, the seat, its card, the card that proves it, and a sentence that follows the player's name."""


@dataclass(frozen=True)
class Review:
    complete: bool
    winners: tuple[int, ...]
    taken: tuple[int, ...]
    findings: tuple[Finding, ...]
    verdict: Conclusion
    headline: str
    """The verdict in a few words, with no period."""
    detail: str = ""

    @property
    def summary(self) -> str:
        return f"{self.headline}. {self.detail}".rstrip()

    @property
    def disputes_the_score(self) -> bool:
        return any(found.kind == FindingKind.COUNT_MISMATCH for found in self.findings)


def review_hand(table: Table, dealer: int, hand: Hand) -> Review:
    return with_false_bids(table, review_play(table, dealer, hand), false_bids(table, hand.bids, hand.play))


def with_false_bids(table: Table, review: Review, proved: Iterable[FalseBid]) -> Review:
    """The review with a finding for each. Only a renege makes a bigger headline."""
    added = []
    for each in proved:
        text = with_spades_explained(each.text, table, each.spades or ())
        added.append(Finding(FindingKind.FALSE_BID, text, seat=each.seat, spades=each.spades))
    if not added:
        return review
    has_a_renege = any(found.kind == FindingKind.RENEGE for found in review.findings)
    headline = review.headline if has_a_renege else _headline(table, added)
    findings = (*review.findings, *added)
    return replace(review, findings=findings, verdict=Conclusion.FAULTS, headline=headline, detail="")


def review_play(table: Table, dealer: int, hand: Hand) -> Review:
    """Judges all but the bids."""
    play = hand.play
    taken = play.taken(table)
    findings = [finding for index in range(len(play.tricks)) for finding in _faults(table, dealer, play, index)]
    if hand.took and (mismatch := _count_mismatch(table, hand, taken)):
        findings.append(mismatch)
    complete = play.is_complete(table)
    whole = complete and all(trick.follows for trick in play.tricks)
    detail = ""
    if findings:
        verdict = Conclusion.FAULTS
        headline = _headline(table, findings)
    elif whole:
        verdict = Conclusion.CLEAN
        headline = "Clean hand"
        detail = f"Every {table.word} is in, and nobody broke a rule."
    else:
        verdict = Conclusion.NOTHING_PROVEN
        headline = NOT_PROVEN
        detail = "These cards show nothing wrong, but the rest of the hand still could."
    return Review(complete, play.winners(table), taken, tuple(findings), verdict, headline, detail)


def _headline(table: Table, findings: Sequence[Finding]) -> str:
    """Names those who made the worst kind of fault."""
    for kind, words in _HEADLINES.items():
        seats = dict.fromkeys(found.seat for found in findings if found.kind == kind)
        if names := [table.players[seat] for seat in seats if seat is not None]:
            return f"{listing(names)} {words}"
    return "The score doesn't match the cards"


def _faults(table: Table, dealer: int, play: Play, index: int) -> Iterator[Finding]:
    trick = play.tricks[index]
    if trick.is_club_round(table):
        faults = _higher_clubs(table, play)
    elif trick.number == 1 and table.rules.first_lead == "lowest_club":
        faults = _wrong_opening(table, play)
    else:
        faults = chain(_out_of_turn(table, dealer, play, index), _early_spade(table, play, index))
    for kind, seat, card, proof, text in chain(faults, _reneges(table, play, index)):
        explained = with_spades_explained(f"{table.players[seat]} {text}", table, [trick.cards[0], card, proof])
        yield Finding(kind, explained, trick.number, seat, card, proof, index)


def _lead(table: Table, play: Play, index: int) -> str:
    return f"led the {card_name(play.tricks[index].cards[0])} in {place_name(table, play.tricks, index)}"


def _out_of_turn(table: Table, dealer: int, play: Play, index: int) -> Iterator[_Fault]:
    trick = play.tricks[index]
    last = play.tricks[index - 1] if index else None
    due = last.winner(table) if last else table.left_of(dealer)
    if trick.follows and trick.leader != due:
        proof = last.winning_card(table) if last else None
        why = "is on the dealer's left, and leads first"
        if proof:
            why = f"won the {table.word} before with the {card_name(proof)}, and the winner leads"
        text = f"{_lead(table, play, index)} out of turn: {table.players[due]} {why}."
        yield FindingKind.LEAD_OUT_OF_TURN, trick.leader, trick.cards[0], proof, text


def _early_spade(table: Table, play: Play, index: int) -> Iterator[_Fault]:
    trick = play.tricks[index]
    if trick.led(table) != SPADES or trick.number != index + 1 or spades_broken(table, play.tricks[:index]):
        return
    for proof, later in _held_later(table, play, index, trick.leader):
        if table.deck.suit[proof] != SPADES:
            seen = _came_to_light(table, play, proof, later)
            rule = "Only a player with nothing but spades may lead one that early."
            text = f"{_lead(table, play, index)} before spades were broken, and later {seen}. {rule}"
            yield FindingKind.EARLY_SPADE_LEAD, trick.leader, trick.cards[0], proof, text
            return


def _wrong_opening(table: Table, play: Play) -> Iterator[_Fault]:
    trick = play.tricks[0]
    lowest = opening_club(table, play)
    if lowest and trick.cards[0] != lowest:
        held_it = any(card == lowest for card, _ in _held_later(table, play, 0, trick.leader))
        kind = FindingKind.NOT_LOWEST_CLUB if held_it else FindingKind.LEAD_OUT_OF_TURN
        text = f"{_lead(table, play, 0)}, but whoever holds the {card_name(lowest)} must lead it."
        yield kind, trick.leader, trick.cards[0], lowest if lowest in play.cards else None, text


def _higher_clubs(table: Table, play: Play) -> Iterator[_Fault]:
    for seat, card in play.tricks[0].seats(table):
        later = dict(_held_later(table, play, 0, seat))
        lowest = table.deck.lowest_club([card, *later])
        if table.deck.suit[card] == CLUBS and lowest and lowest != card:
            seen = _came_to_light(table, play, lowest, later[lowest])
            text = f"played the {card_name(card)} in {table.word} 1, and later {seen}. You must play your lowest club."
            yield FindingKind.NOT_LOWEST_CLUB, seat, card, lowest, text


def _reneges(table: Table, play: Play, index: int) -> Iterator[_Fault]:
    trick = play.tricks[index]
    suit = table.deck.suit
    led = trick.led(table)
    for seat, card in trick.seats(table):
        if suit[card] == led:
            continue
        for proof, later in _held_later(table, play, index, seat):
            if suit[proof] == led:
                place = place_name(table, play.tricks, index)
                seen = _came_to_light(table, play, proof, later)
                played = f"played the {card_name(card)} in {place} when {SUIT_NAMES[led]}s were led"
                text = f"{played}, and later {seen}. You must follow suit if you can."
                yield FindingKind.RENEGE, seat, card, proof, text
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


def _came_to_light(table: Table, play: Play, card: Card, index: int | None) -> str:
    if index is None:
        return f"held the {card_name(card)}"
    return f"played the {card_name(card)} in {place_name(table, play.tricks, index)}"


def _count_mismatch(table: Table, hand: Hand, taken: tuple[int, ...]) -> Finding | None:
    # The figures add up to a whole hand, so they fit the cards unless one is below what was seen.
    groups: list[tuple[int, ...]] = [(seat,) for seat in range(table.size) if hand.took[seat] is not None]
    groups += [tuple(seat for seat in seats if seat not in hand.nils(seats)) for seats in table.teams]
    for seats in groups:
        won = sum(taken[seat] for seat in seats)
        written = hand.tricks_of(seats)
        if won > written:
            seen = f"The cards show {table.names(seats)} winning {count(won, table.word)}"
            return Finding(
                FindingKind.COUNT_MISMATCH, f"{seen}, but the score has {written}. The score stands until you fix it."
            )
    return None


def with_spades_explained(text: str, table: Table, cards: Iterable[Card | None]) -> str:
    """The text, then any sentence that the cards need, like "The 2 of diamonds counts as a spade"."""
    cited = set(cards)
    names = [f"the {card_name(card)}" for card in table.rules.top_trumps if card in cited and card[1] != SPADES]
    if not names:
        return text
    counts = "counts as a spade" if len(names) == 1 else "count as spades"
    return f"{text} {capitalised(listing(names))} {counts} under these rules.".lstrip()

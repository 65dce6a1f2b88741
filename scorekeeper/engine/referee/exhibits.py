"""The few cards that are drawn under a verdict, on screen and in its picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.cards import SUIT_NAMES, Card
from scorekeeper.engine.play.histories import SHOWN
from scorekeeper.engine.play.tricks import Play, Trick, place_name
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import capitalised

from .findings import Finding, FindingKind, Review
from .piles.verdict import BooksVerdict

_MOST_FINDINGS = 2
_PROVED_BY_A_LATER_CARD = (FindingKind.RENEGE, FindingKind.EARLY_SPADE_LEAD, FindingKind.NOT_LOWEST_CLUB)


@dataclass(frozen=True)
class DrawnCard:
    card: Card | None
    """None where a card has yet to be given."""
    place: int | None = None
    """Where it is in `play.cards`."""
    caption: str = ""
    mark: str = ""
    """Either "fault" or "wins", or nothing."""


@dataclass(frozen=True)
class Exhibit:
    """Cards that lay together."""

    title: str
    cards: tuple[DrawnCard, ...]


def led_caption(suit: str) -> str:
    return f"{SUIT_NAMES[suit].title()}s led"


def trick_exhibit(table: Table, trick: Trick, title: str, *, is_named: bool = True) -> Exhibit:
    """A whole trick, with its winner marked."""
    drawn: list[DrawnCard] = []
    for seat, card in trick.seats(table):
        mark = "wins" if seat == trick.winner(table) else ""
        drawn.append(DrawnCard(card, len(drawn), table.players[seat] if is_named else "", mark))
    return Exhibit(title, tuple(drawn))


def exhibits_of(table: Table, play: Play, review: Review, books: BooksVerdict | None) -> list[Exhibit]:
    """Where it is known who played what, three cards show a renege. Otherwise it takes whole books."""
    if books and not books.replay:
        return _whole_books(table, play, books)
    tricks = books.replay.tricks if books and books.replay else play.tricks
    faults = [finding for finding in review.findings if finding.index is not None]
    faults.sort(key=lambda finding: finding.kind != FindingKind.RENEGE)
    exhibits = []
    for finding in faults[:_MOST_FINDINGS]:
        exhibits += _fault(table, play, tricks, books.order if books else range(len(tricks)), finding)
    bids = [finding for finding in review.findings if finding.spades]
    for finding in bids[: max(0, _MOST_FINDINGS - len(faults))]:
        drawn = tuple(DrawnCard(card, play.cards.index(card)) for card in finding.spades or ())
        exhibits.append(Exhibit(f"{table.players[finding.seat or 0]}'s spades", drawn))
    return exhibits


def _fault(table: Table, play: Play, tricks: Sequence[Trick], order: Sequence[int], finding: Finding) -> list[Exhibit]:
    """`order` says which of the play's books or tricks each of `tricks` is."""
    index = finding.index or 0
    seat = finding.seat or 0
    name = table.players[seat]
    trick = tricks[index]

    def drawn(at: int, card: Card | None, caption: str, mark: str = "") -> DrawnCard:
        return DrawnCard(card, _place_after(play, order[at] * table.size, card), caption, mark)

    cards = [drawn(index, finding.card, name, "fault")]
    if finding.kind == FindingKind.RENEGE and not trick.is_club_round(table):
        cards.insert(0, drawn(index, trick.cards[0], led_caption(trick.led(table))))
    exhibits = [Exhibit(capitalised(place_name(table, tricks, index)), tuple(cards))]
    if finding.proof is None or finding.kind not in _PROVED_BY_A_LATER_CARD:
        return exhibits
    for later in range(index + 1, len(tricks)):
        if (seat, finding.proof) in tricks[later].seats(table):
            title = capitalised(place_name(table, tricks, later))
            return [*exhibits, Exhibit(title, (drawn(later, finding.proof, name),))]
    if finding.proof in play.shown_by(seat):
        exhibits.append(Exhibit("Later", (_held(table, play, seat, finding.proof),)))
    return exhibits


def _whole_books(table: Table, play: Play, verdict: BooksVerdict) -> list[Exhibit]:
    if not play.books:
        return []
    at_fault = {proof.card for proof in verdict.proofs}
    exhibits = []
    for index in verdict.proof:
        drawn = []
        for place, card in enumerate(play.books.all[index].cards, index * table.size):
            drawn.append(DrawnCard(card, place, mark="fault" if card in at_fault else ""))
        exhibits.append(Exhibit(capitalised(play.books.name_of(table, index)), tuple(drawn)))
    held = []
    for proof in verdict.proofs:
        for seat in proof.seats if SHOWN in proof.seen_in else ():
            cards = [card for card in play.shown_by(seat) if table.deck.suit[card] in proof.suits]
            held += [_held(table, play, seat, card) for card in cards[:1]]
    return [*exhibits, Exhibit("Later", tuple(held))] if held else exhibits


def _held(table: Table, play: Play, seat: int, card: Card) -> DrawnCard:
    held = [(shown.seat, each) for shown in play.shows for each in shown.cards]
    place = len(play.cards) - len(held) + held.index((seat, card))
    return DrawnCard(card, place, table.players[seat])


def _place_after(play: Play, start: int, card: Card | None) -> int | None:
    return None if card is None else play.cards.index(card, start)

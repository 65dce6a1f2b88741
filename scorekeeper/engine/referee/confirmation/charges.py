"""A renege is two facts: a player did not follow suit, and had that suit afterwards. So is a false bid: what the
player bid, and which spades they had.

A table that remembers both needs nothing else to be right, whatever slips were made in tapping the cards in.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.engine.cards import SUIT_NAMES, Card, card_name
from scorekeeper.engine.play.books import Books, Led, LedTo, Played
from scorekeeper.engine.play.histories import SHOWN
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.referee.findings import Finding, FindingKind, Review
from scorekeeper.engine.referee.piles.verdict import BooksVerdict, Proof, one_of
from scorekeeper.engine.rules.bids import Bids
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import Word

from .questions import Cards, YesOrNo, book_code, code_of, order_question, word_for


@dataclass(frozen=True)
class Charge:
    seats: tuple[int, ...]
    """One player, or else a team or the whole table, of which one reneged."""
    facts: tuple[YesOrNo, ...]
    """Empty where the piles prove a renege without showing in which book, or by which team."""
    offence: Offence = Offence.RENEGE


@dataclass(frozen=True)
class _Renege:
    seats: tuple[int, ...]
    book: Cards
    suit: str | None
    """The suit that was led, if that is known."""
    card: Card | None
    """The card that did not follow, if that is known."""
    later_book: Cards
    """Where the suit came to light. Empty if it was shown, or may be in one of several books."""
    later_card: Card | None


def charges_of(table: Table, bids: Bids, play: Play, review: Review, verdict: BooksVerdict | None) -> list[Charge]:
    charges = _reneges(table, play, review, verdict)
    for finding in review.findings:
        if finding.kind == FindingKind.FALSE_BID:
            charges.append(_false_bid(table, bids, finding))
    return charges


def _false_bid(table: Table, bids: Bids, finding: Finding) -> Charge:
    seat = finding.seat or 0
    name = table.players[seat]
    bid = bids[seat]
    spades = finding.spades
    if bid is None or spades is None:
        return Charge((seat,), (), Offence.FALSE_BID)
    text = f"Did {name} have no spades at all?"
    if len(spades) > bid.tricks:
        text = f"Did {name} have {'these spades' if len(spades) > 1 else 'this spade'}?"
    elif spades:
        text = f"Did {name} have no spades but {'these' if len(spades) > 1 else 'this one'}?"
    had = YesOrNo(code_of("spades", seat, book_code(spades)), text, (("Spades", spades),) if spades else ())
    said = YesOrNo(code_of("bid", seat, bid.code), f"Did {name} bid {bid}?")
    return Charge((seat,), (said, had), Offence.FALSE_BID)


def _reneges(table: Table, play: Play, review: Review, verdict: BooksVerdict | None) -> list[Charge]:
    """One for each player or team that the verdict names. "Somebody reneged" is one against the whole table."""
    if verdict and play.books and not verdict.replay:
        charges = []
        for proof in verdict.proofs:
            # Piles that name nobody are checked as piles: a table cannot be asked to remember an unknown player.
            is_too_vague = len(proof.seats) == table.size
            can_be_remembered = len(proof.failed_in) == 1 and not is_too_vague
            facts = _facts(table, play, _from_a_proof(play.books, proof)) if can_be_remembered else ()
            charges.append(Charge(proof.seats, facts))
        return charges
    tricks = verdict.replay.tricks if verdict and verdict.replay else play.tricks
    first_by_seat: dict[tuple[int, ...], Charge] = {}
    for finding in review.findings:
        if finding.kind == FindingKind.RENEGE:
            renege = _from_a_finding(table, tricks, finding)
            first_by_seat.setdefault(renege.seats, Charge(renege.seats, _facts(table, play, renege)))
    return list(first_by_seat.values())


def _facts(table: Table, play: Play, renege: _Renege) -> tuple[YesOrNo, ...]:
    word = word_for(table, play)
    if _was_agreed(table, play, renege):
        return (_had_the_suit(table, word, renege),)
    return _did_not_follow(table, word, renege), _had_the_suit(table, word, renege)


def _from_a_finding(table: Table, tricks: Sequence[Trick], finding: Finding) -> _Renege:
    index = finding.index or 0
    seat = finding.seat or 0
    later_book: Cards = ()
    for later in tricks[index + 1 :]:
        if dict(later.seats(table)).get(seat) == finding.proof:
            later_book = later.cards
            break
    trick = tricks[index]
    return _Renege((seat,), trick.cards, trick.led(table), finding.card, later_book, finding.proof)


def _from_a_proof(books: Books, proof: Proof) -> _Renege:
    suit = proof.suits[0] if len(proof.suits) == 1 else None
    is_in_one_book = len(proof.seen_in) == 1 and SHOWN not in proof.seen_in
    later_book = books.all[proof.seen_in[0]].cards if is_in_one_book else ()
    return _Renege(proof.seats, books.all[proof.failed_in[0]].cards, suit, proof.card, later_book, None)


def _was_agreed(table: Table, play: Play, renege: _Renege) -> bool:
    """Whether the table has already said what was led to the book, and who played the card that did not follow."""
    facts = play.books.facts if play.books else ()
    has_the_lead = any(isinstance(fact, Led | LedTo) and fact.card in renege.book for fact in facts)
    has_the_player = any(isinstance(fact, Played) and fact.card == renege.card for fact in facts)
    return has_the_lead and has_the_player and table.deck.packs == 1


def _did_not_follow(table: Table, word: Word, renege: _Renege) -> YesOrNo:
    who = one_of(table, renege.seats)
    if renege.suit is None:
        text = f"Did {who} fail to follow suit in this {word}?"
    elif renege.card is None:
        text = f"Did {who} fail to follow {SUIT_NAMES[renege.suit]}s in this {word}?"
    else:
        text = f"Did {who} play the {card_name(renege.card)} when {SUIT_NAMES[renege.suit]}s were led?"
    code = code_of("failed", *renege.seats, book_code(renege.book), renege.suit, renege.card)
    return YesOrNo(code, text, ((f"This {word}", renege.book),))


def _had_the_suit(table: Table, word: Word, renege: _Renege) -> YesOrNo:
    later_suits = [table.deck.suit[card] for card in renege.later_book]
    if later_suits == [renege.suit] * table.size:
        # Everybody played the suit there, so only the order can be in doubt.
        return order_question(word, renege.book, renege.later_book)
    who = table.players[renege.seats[0]] if len(renege.seats) == 1 else "that same player"
    what = f"a {SUIT_NAMES[renege.suit]}" if renege.suit else "the suit that was led"
    if renege.later_card:
        what = f"the {card_name(renege.later_card)}"
    books = [(f"This {word}", renege.book)]
    if renege.later_book:
        books.append(("Later", renege.later_book))
    verb = "play" if renege.later_book else "still hold"
    code = code_of("had", *renege.seats, book_code(renege.book), renege.later_card or renege.suit)
    return YesOrNo(code, f"Did {who} {verb} {what} after this {word}?", tuple(books))

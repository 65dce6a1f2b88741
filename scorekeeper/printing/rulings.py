"""A ruling on paper, or what the cards prove before any ruling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.play.books import Book
from scorekeeper.engine.play.misfits import Misfit
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.referee.claims import Verdict, judge_claim
from scorekeeper.engine.referee.findings import Finding, Review, review_hand
from scorekeeper.engine.referee.piles.verdict import BooksVerdict, judge_books
from scorekeeper.engine.rules.prices import Offence
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Penalty, Ruling
from scorekeeper.engine.scoring.penalties import cost_text, prices_of, when_it_counts
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.local_time import local_today

from .documents import Document

_TRICKS_ON_A_PAGE = 13


@dataclass(frozen=True)
class Searches:
    """They can be slow, so the caller says where they run."""

    books: Callable[[Table, int, Hand], BooksVerdict]
    claim: Callable[[Table, int, Play], Verdict]


_IN_THIS_PROCESS = Searches(judge_books, judge_claim)


@dataclass(frozen=True)
class PrintedEvidence:
    """Some cards, and what they prove."""

    play: Play
    review: Review | None = None
    books: BooksVerdict | None = None
    misfit: str = ""
    """The rules or the seats have changed since, and the books no longer fit them."""
    claim: Verdict | None = None

    @property
    def tricks(self) -> Sequence[Book | Trick]:
        return self.play.books.all if self.play.books else self.play.tricks

    @property
    def drawn(self) -> list[int]:
        """Of more than a page holds, those that prove something come first."""
        findings = self.review.findings[:5] if self.review else ()
        cited = {card for found in findings for card in (found.card, found.proof)}
        books = self.tricks
        proof = self.books.proof if self.books and self.play.books else ()
        ranked = sorted(range(len(books)), key=lambda at: at not in proof and cited.isdisjoint(books[at].cards))
        return sorted(ranked[:_TRICKS_ON_A_PAGE])

    def convicts(self, penalty: Penalty) -> bool:
        return any(found.seat == penalty.seat for found in self.findings_of(penalty.offence))

    def findings_of(self, offence: Offence) -> list[Finding]:
        """A kind of finding that has a price is named like its offence."""
        return [found for found in self.review.findings if found.kind.value == offence] if self.review else []


def weigh(game: Game, number: int, play: Play, searches: Searches) -> PrintedEvidence:
    table = game.table_at(number)
    dealer = game.dealer_of(number)
    hand = Hand(game.hand(number).bids, play=play)
    if not play.books:
        claim = None if play.claimer is None else searches.claim(table, dealer, play)
        review = review_hand(table, dealer, hand)
        is_just_a_claim = claim is not None and not play.winners(table)
        is_reviewed = (play.tricks or review.findings) and not is_just_a_claim
        return PrintedEvidence(play, review if is_reviewed else None, claim=claim)
    try:
        books = searches.books(table, dealer, hand)
    except Misfit as misfit:
        return PrintedEvidence(play, misfit=str(misfit))
    # A short loose book may be any of its cards, so nothing says who played the others.
    is_known = books.replay and all(len(book.cards) == table.size for book in play.books.all)
    return PrintedEvidence(books.replay if books.replay and is_known else play, books.review, books)


def _document(game: Game, number: int, evidence: PrintedEvidence, **more: object) -> Document:
    about = {"game": game, "number": number, "table": game.table_at(number), "today": local_today()}
    return Document("ruling", {**about, "evidence": evidence, **more})


def finding(game: Game, number: int, play: Play, searches: Searches = _IN_THIS_PROCESS, *, is_stored: bool) -> Document:
    """What the cards prove. Away from a stored game, there is no game or hand to name."""
    evidence = weigh(game, number, play, searches)
    prices = []
    if evidence.findings_of(Offence.RENEGE):
        prices.append(f"a renege {renege_cost(game, number)}")
    if evidence.findings_of(Offence.FALSE_BID):
        prices.append(f"a false bid {cost_text(game.table, game.hand(number), game.table.rules.false_bid)}")
    return _document(game, number, evidence, is_stored=is_stored, price="; ".join(prices))


def renege_cost(game: Game, number: int) -> str:
    """Returns the words that follow "a renege" in a sentence, such as "costs 3 tricks"."""
    table = game.table
    cost = cost_text(table, game.hand(number), table.rules.renege)
    if second := table.rules.second_renege:
        cost += f", and a team's second {cost_text(table, game.hand(number), second)}"
    return cost


def ruling(sheet: Scoresheet, number: int, index: int, searches: Searches = _IN_THIS_PROCESS) -> Document:
    """With the totals as they stood after that hand, whatever has been played since."""
    game = sheet.game
    hand = sheet.game.hand(number)
    made = hand.rulings[index]
    without = game.with_hand(number, replace(hand, rulings=hand.rulings[:index] + hand.rulings[index + 1 :]))
    rows = {"row": sheet.rows[number - 1], "without": score_game(without).rows[number - 1]}
    evidence = _evidence_for(made, game, number, searches)
    price = prices_of(game, number)[index]
    cost = cost_text(game.table, hand, price) if price else ""
    waits = when_it_counts(price, number)
    return _document(game, number, evidence, is_stored=True, ruling=made, price=cost, waits=waits, **rows)


def _evidence_for(made: Ruling, game: Game, number: int, searches: Searches) -> PrintedEvidence:
    """Its own. The cards kept with the hand stand in only where they prove this very offence."""
    if not made.evidence and isinstance(made, Penalty):
        kept = weigh(game, number, game.hand(number).play, searches)
        if kept.convicts(made):
            return kept
    return weigh(game, number, made.evidence, searches)

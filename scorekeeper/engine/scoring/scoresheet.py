"""Scores a whole game: a pure fold over its hands."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.rules.bids import contract_of, may_bid_blind
from scorekeeper.engine.rules.table import Table

from .game import Game, Hand
from .hand_score import TeamScore, score_hand
from .penalties import ruling_text
from .standing import Outcome, Standing, bags_threaten, outcome_after, outcome_of_stop


@dataclass(frozen=True)
class Row:
    number: int
    hand: Hand
    dealer: int
    counted: bool
    """False for a hand that is unfinished or comes after the end."""
    scores: tuple[TeamScore, ...]
    before: Standing
    after: Standing


@dataclass(frozen=True)
class Scoresheet:
    game: Game
    rows: tuple[Row, ...]
    standing: Standing
    outcome: Outcome | None
    warnings: tuple[str, ...]

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def totals(self) -> tuple[int, ...]:
        return self.standing.totals

    def is_near_bag_penalty(self, team: int) -> bool:
        return self.outcome is None and bags_threaten(self.table.rules, self.standing.bags[team])

    def is_near_set_limit(self, team: int) -> bool:
        sets, limit = self.standing.sets[team], self.table.rules.sets_to_lose
        return bool(sets and limit and sets + 1 >= limit)


def score_game(game: Game) -> Scoresheet:
    table = game.table
    standing, outcome = Standing.at_start(table), None
    rows: list[Row] = []
    warnings: list[str] = []
    for number, hand in enumerate(game.hands, 1):
        before, counted = standing, hand.is_finished and outcome is None
        if outcome is None:
            warnings += (f"Hand {number}: {warning}" for warning in _bid_warnings(table, hand, standing))
            warnings += _waiting_rulings(table, hand, number)
        elif hand != Hand():
            warnings.append(f"Hand {number} comes after the end of the game and is not counted.")
        if counted:
            scores = score_hand(table, hand, standing.bags, game.bids_itself(number))
            standing = standing.after(scores, hand.thrown_in)
            outcome = outcome_after(table, standing, scores)
        else:
            scores = tuple(TeamScore(bags=bags) for bags in standing.bags)
        dealer = table.left_of(rows[-1].dealer) if rows and hand.dealer is None else game.dealer_of(number)
        rows.append(Row(number, hand, dealer, counted, scores, before, standing))
    if outcome is None and game.stop:
        outcome = outcome_of_stop(table, standing, game.stop)
    return Scoresheet(game, tuple(rows), standing, outcome, tuple(warnings))


def _waiting_rulings(table: Table, hand: Hand, number: int) -> Iterator[str]:
    for ruling in () if hand.is_finished else hand.rulings:
        yield f"The {ruling_text(table, ruling)} counts only once hand {number} is scored or thrown in."


def _bid_warnings(table: Table, hand: Hand, standing: Standing) -> Iterator[str]:
    if not hand.bids or hand.thrown_in:
        return
    for team, seats in enumerate(table.teams):
        label, contract = table.labels[team], contract_of(hand.bids, seats)
        if contract > table.tricks:
            yield f"{label} bid {contract} of {table.tricks} tricks, which cannot be made."
        blind = any(bid.is_blind for seat in seats if (bid := hand.bids[seat]))
        if blind and not may_bid_blind(table.rules, standing.totals, team):
            yield f"{label} bid blind without being {table.rules.blind_deficit} behind. The bid stands."

"""Scores a whole game, a hand at a time. Nothing here is stored: it is worked out from the `Game`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from scorekeeper.engine.rules.bid_rules import bid_rule_problem
from scorekeeper.engine.rules.bids import contract_of, may_bid_blind, total_bid_problem
from scorekeeper.engine.rules.table import Table

from .game import Game, Hand
from .hand_score import TeamScore, score_hand
from .penalties import waiting_rulings
from .standing import Outcome, Standing, bags_threaten, ending_after, outcome_of_stop, start_problem


@dataclass(frozen=True, eq=False)
class ScoreRow:
    """One hand's row of the scoresheet."""

    number: int
    hand: Hand
    table: Table
    """The table, with whoever played this hand."""
    dealer: int
    counted: bool
    """False for a hand that is unfinished or comes after the end."""
    scores: tuple[TeamScore, ...]
    before: Standing
    after: Standing
    ending: Outcome | None
    """The game's ending, if it has reached one. With no winner, it is a tie that is being played off."""
    warnings: tuple[str, ...]

    @property
    def outcome(self) -> Outcome | None:
        return self.ending if self.ending and self.ending.winner is not None else None


@dataclass(frozen=True)
class Scoresheet:
    """A game with its scores, and its outcome if it is over."""

    game: Game
    rows: tuple[ScoreRow, ...]
    table: Table
    """As it is seated now or, once the game is over, as it was in the last hand that counted."""
    standing: Standing
    outcome: Outcome | None

    @property
    def totals(self) -> tuple[int, ...]:
        return self.standing.totals

    @property
    def warnings(self) -> tuple[str, ...]:
        of_the_hands = tuple(warning for row in self.rows for warning in row.warnings)
        # A game of which only the final score is known is kept as a start and a stop.
        is_only_a_result = self.game.stop and not self.standing.hands_scored
        problem = None if is_only_a_result else start_problem(self.game)
        return (problem, *of_the_hands) if problem else of_the_hands

    @property
    def tie(self) -> Outcome | None:
        """The ending that a tie for the lead has put off, if any."""
        return self.rows[-1].ending if self.rows and not self.outcome else None

    @property
    def last_hand(self) -> int | None:
        """The number of the hand that is due to end the game, if the rules or the clock name one."""
        called = next((row for row in self.rows if row.hand.time_called), None)
        limits = [self.table.rules.hands, called.before.hands_scored + 1 if called else None]
        most = min(filter(None, limits), default=None)
        if most is None:
            return None
        return most + sum(row.hand.thrown_in and row.before.hands_scored < most for row in self.rows)

    def is_near_bag_penalty(self, team: int) -> bool:
        return self.outcome is None and bags_threaten(self.table.rules, self.standing.bags[team])

    def is_near_set_limit(self, team: int) -> bool:
        sets = self.standing.sets[team]
        limit = self.table.rules.sets_to_lose
        return bool(sets and limit and sets + 1 >= limit)


def score_game(game: Game, earlier: Scoresheet | None = None) -> Scoresheet:
    """Returns the game's scoresheet. Given the one from before a change, it rescores only from the changed hand on."""
    rows = _unchanged_rows(game, earlier) if earlier else []
    while len(rows) < len(game.hands):
        rows.append(_next_row(game, rows[-1] if rows else None))
    standing = rows[-1].after if rows else Standing.at_start(game)
    if won := next((row for row in rows if row.outcome), None):
        return Scoresheet(game, tuple(rows), won.table, standing, won.outcome)
    if game.stop is None:
        return Scoresheet(game, tuple(rows), game.latest_table, standing, None)
    played = [row.table for row in rows if row.counted]
    table = played[-1] if played else game.table
    return Scoresheet(game, tuple(rows), table, standing, outcome_of_stop(table, standing, game.stop))


def _unchanged_rows(game: Game, earlier: Scoresheet) -> list[ScoreRow]:
    old = earlier.game
    if (old.table, old.dealer, old.start) != (game.table, game.dealer, game.start):
        return []
    return list(takewhile(lambda row: row.hand is game.hand(row.number), earlier.rows))


def _next_row(game: Game, last: ScoreRow | None) -> ScoreRow:
    number = last.number + 1 if last else 1
    hand = game.hand(number)
    before = last.after if last else Standing.at_start(game)
    table = hand.seated(last.table if last else game.table)
    ending = last.ending if last else None
    dealer = table.left_of(last.dealer) if last and hand.dealer is None else game.dealer_of(number)
    if last and last.outcome:
        late = f"Hand {number} comes after the end of the game and is not counted."
        warnings: tuple[str, ...] = (late,) if hand.is_begun else ()
    else:
        warnings = tuple(hand_warnings(table, hand, number, before))
        if hand.is_finished:
            scores = score_hand(table, hand, before.bags, game.bids_itself(number), before.reneges)
            after = before.after(table, hand, scores)
            ending = ending_after(table, after, scores)
            return ScoreRow(number, hand, table, dealer, True, scores, before, after, ending, warnings)
    idle = tuple(TeamScore(bags=bags) for bags in before.bags)
    return ScoreRow(number, hand, table, dealer, False, idle, before, before, ending, warnings)


def hand_warnings(table: Table, hand: Hand, number: int, before: Standing) -> Iterator[str]:
    for warning in (*_of_each_team(table, hand, before), *_of_all_the_bids(table, hand)):
        yield f"Hand {number}: {warning}"
    yield from waiting_rulings(table, hand, number, before.reneges)


def broken_bids(table: Table, hand: Hand) -> str | None:
    """Returns a sentence on a rule that the hand's bids break together, or None. The table may throw it in."""
    if not hand.is_bid or hand.thrown_in:
        return None
    return bid_rule_problem(table, hand.bids) or total_bid_problem(table, hand.bids)


def _of_all_the_bids(table: Table, hand: Hand) -> Iterator[str]:
    if problem := broken_bids(table, hand):
        yield f"{problem} The hand stands." if hand.is_finished else problem


def _of_each_team(table: Table, hand: Hand, before: Standing) -> Iterator[str]:
    for label, bags in zip(table.labels, hand.bags, strict=False):
        if bags > table.tricks:
            yield f"{label} got {bags} bags from {table.tricks} {table.word.plural}. They stand."
    if not hand.bids or hand.thrown_in:
        return
    for team, seats in enumerate(table.teams):
        label = table.labels[team]
        contract = contract_of(hand.bids, seats)
        if contract > table.tricks:
            yield f"{label} bid {contract} of {table.tricks} {table.word.plural}, which can't be made."
        blind = any(bid.is_blind for seat in seats if (bid := hand.bids[seat]))
        if blind and not may_bid_blind(table.rules, before.totals, team):
            yield f"{label} bid blind without being {table.rules.blind_deficit} behind. The bid stands."

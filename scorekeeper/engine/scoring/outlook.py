"""What each team needs from the hand in play, found by scoring the ways that it could go."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from scorekeeper.engine.rules.bids import contract_of
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import listing

from .game import End, Hand, Took
from .hand_score import score_hand
from .scoresheet import Scoresheet
from .standing import Outcome, ending_after


@dataclass(frozen=True)
class Outlook:
    total_bid: str
    """How the bids compare with the tricks in a hand."""
    needs: tuple[str, ...]


def outlook(sheet: Scoresheet) -> Outlook | None:
    """Returns what each team needs, or None until the open hand's bids are all in."""
    table = sheet.table
    hand = sheet.game.hand(sheet.game.open_number)
    if sheet.outcome or not hand.is_bid:
        return None
    # Two teams ask about the same ways that the tricks could fall.
    ending_if = cache(partial(_ending, sheet, hand))
    return Outlook(
        f"{contract_of(hand.bids, range(table.size))} of {table.tricks} bid",
        tuple(_need(sheet, hand, team, ending_if) for team in range(len(table.teams))),
    )


def _need(sheet: Scoresheet, hand: Hand, team: int, ending_if: Callable[[Took], Outcome | None]) -> str:
    table = sheet.table
    own_nils = hand.nils(table.teams[team])
    other_nils = tuple(seat for seat in hand.nils(tuple(range(table.size))) if seat not in own_nils)
    for failing in dict.fromkeys(((), other_nils)):
        winning = []
        for tricks in range(table.tricks + 1):
            took = _supposed_tricks(table, hand, team, tricks, failing)
            ending = ending_if(took) if took else None
            # Any blind Nil could sink its team, and "wins the game" at 0 to 0 would only puzzle the table.
            if ending and ending.winner == team and not (failing and ending.end == End.FLOOR):
                winning.append(tricks)
        if winning:
            parts = []
            if own_nils != table.teams[team]:
                parts.append(table.word.put_in(_ranges(winning, table.tricks - len(failing))))
            if own_nils:
                parts.append("the Nil")
            gets = "gets" if len(failing) == 1 else "get"
            condition = f", if {table.names(failing)} {gets} set on Nil" if failing else ""
            # With more teams it also depends on how the other tricks fall.
            return f"{'Wins' if len(table.teams) == 2 else 'Can win'} the game with {listing(parts)}{condition}"
    return points_to_go(sheet, team)


def points_to_go(sheet: Scoresheet, team: int) -> str:
    to_go = (sheet.table.rules.target or 0) - sheet.totals[team]
    is_last = (sheet.last_hand or math.inf) <= sheet.game.open_number
    return f"{to_go} to go" if sheet.table.rules.target and to_go > 0 and not is_last else ""


def _ending(sheet: Scoresheet, hand: Hand, took: Took) -> Outcome | None:
    table = sheet.table
    before = sheet.standing
    played = replace(hand, took=took)
    scores = score_hand(table, played, before.bags, reneges=before.reneges)
    return ending_after(table, before.after(table, played, scores), scores)


def _supposed_tricks(table: Table, hand: Hand, team: int, tricks: int, failing: Sequence[int]) -> Took | None:
    """`tricks` to the team, one to each failing Nil, and the rest to the others' contracts in turn."""
    took = [int(seat in failing) for seat in range(table.size)]
    takers = {table.team_of(seat): seat for seat in (*failing, *range(table.size)) if _takes(hand, seat, failing)}
    left = table.tricks - tricks - len(failing)
    if left < 0 or (tricks and team not in takers):
        return None
    if tricks:
        took[takers[team]] = tricks
    others = [other for other in takers if other != team]
    for other in others:
        share = left if other == others[-1] else min(left, contract_of(hand.bids, table.teams[other]))
        took[takers[other]] += share
        left -= share
    return None if left else tuple(took)


def _takes(hand: Hand, seat: int, failing: Sequence[int]) -> bool:
    return seat in failing or not hand.nils((seat,))


def _ranges(numbers: Sequence[int], most: int) -> str:
    if len(numbers) > most:
        return "any number of tricks"
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    runs = [
        str(start) if start == end else f"{start} or more" if end == most else f"{start} to {end}"
        for start, end in zip(starts, ends, strict=True)
    ]
    return f"{listing(runs, 'or')} {'trick' if runs == ['1'] else 'tricks'}"

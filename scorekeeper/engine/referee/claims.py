"""Judges "the rest are mine", and shows a line of play that bears the verdict out."""

from dataclasses import dataclass
from itertools import chain

from scorekeeper.engine.play.endgame import Endgame, endgame_of
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.words import count

from .claim_search import ClaimSearch, OutOfTime
from .findings import with_spades_explained

SECONDS_ALLOWED = 8.0


@dataclass(frozen=True)
class Verdict:
    holds: bool | None
    """None when the search ran out of time before it knew."""
    tricks: int | None
    """The most that the claimer's team can force, if the search got that far."""
    remaining: int
    line: tuple[Trick, ...]
    """Best play by both sides: a winning line if the claim holds, or else the defense that beats it."""
    text: str
    note: str
    """Names any cards among them that count as spades."""


def judge_claim(table: Table, dealer: int, play: Play, seconds: float = SECONDS_ALLOWED) -> Verdict:
    if play.claimer is None:
        raise ValueError("nobody has claimed")
    ending, team = endgame_of(table, dealer, play), table.team_of(play.claimer)
    search = ClaimSearch(table, ending, team, seconds)
    remaining = most = ending.tricks_left
    tricks, line = None, tuple[Trick, ...]()
    try:
        while not search.can_take(search.start, most):
            most -= 1
        tricks = most
        line = _best_line(table, ending, search, tricks)
    except OutOfTime:
        pass
    holds = False if most < remaining else None if tricks is None else True
    claim, side = f"{table.players[play.claimer]}'s claim", table.labels[team]
    if holds is None:
        text = f"Not settled: there are too many cards to search in time. Play a {table.word} or two, and ask again."
    elif holds:
        text = f"{claim} holds: {side} can take the last {count(remaining, table.word)} against any defense."
    else:
        force = f"no more than {most}" if tricks is None else f"only {tricks}" if tricks else "none"
        text = f"{claim} fails: against the best defense, {side} can force {force} of the last {remaining}."
        if tricks is None:
            text += " The exact number is not settled: there are too many cards to search in time."
    in_play = chain(ending.trick, *ending.hands)
    return Verdict(holds, tricks, remaining, line, text, with_spades_explained("", table, in_play))


def _best_line(table: Table, ending: Endgame, search: ClaimSearch, tricks: int) -> tuple[Trick, ...]:
    turn, leader, cards = search.start, ending.leader, list(ending.trick)
    line: list[Trick] = []
    while turn.live:
        for card in search.choices(turn):
            following, won = search.after(turn, card)
            if search.ours[turn.seat]:
                if search.can_take(following, tricks - won):
                    break
            elif not search.can_take(following, tricks - won + 1):
                break
        cards.append(search.cards[card])
        turn, tricks = following, tricks - won
        if not turn.played:
            line.append(Trick(leader, tuple(cards), table.tricks - ending.tricks_left + len(line) + 1, bool(line)))
            leader, cards = turn.seat, []
    return tuple(line)

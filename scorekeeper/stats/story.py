"""The story of a game, for the winning screen, its picture and the scorecard."""

from collections import Counter
from dataclasses import dataclass

from scorekeeper.engine.rules.bids import BLIND_NIL
from scorekeeper.engine.scoring.game import End, Penalty
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet
from scorekeeper.engine.scoring.standing import Standing
from scorekeeper.engine.words import count, figure, listing, signed

_A_COMEBACK = 75
"""Points behind. Less than this is one ordinary hand."""
_ENOUGH_HANDS = 3
"""Before that, leading all the way or never being set is no feat."""
_MOST_NILS_LISTED = 2
_AS_THE_SUBJECT = {"us": "We", "them": "They"}


@dataclass(frozen=True)
class Highlight:
    icon: str
    """Its name in templates/shared/icons.html."""
    title: str
    text: str


def as_subject(label: str) -> str:
    """Returns the team's name as a sentence starts with it: "We" for a team that is called "Us"."""
    return _AS_THE_SUBJECT.get(label.casefold(), label)


def winners_line(sheet: Scoresheet) -> str:
    """Returns "Ann & Cal win", "Ann wins", "It's a draw" or "Still playing"."""
    if sheet.outcome is None:
        return "Still playing"
    winner = sheet.outcome.winner
    if winner is None:
        return "It's a draw"
    subject = as_subject(sheet.table.labels[winner])
    return f"{subject} {'win' if sheet.table.rules.has_partners else 'wins'}"


def result_line(sheet: Scoresheet) -> str:
    """Returns "Ann & Cal win, 512 to 380". The score is left out where it is not what won, as after a forfeit."""
    winner = _winner_on_points(sheet)
    if winner is None:
        return winners_line(sheet)
    points = figure(sheet.totals[winner])
    if len(sheet.totals) > 2:
        return f"{winners_line(sheet)} with {points}"
    return f"{winners_line(sheet)}, {points} to {figure(sheet.totals[1 - winner])}"


def highlights(sheet: Scoresheet) -> list[Highlight]:
    """Returns what is worth telling about the game, the best first. Callers take as many as they have room for."""
    # A hand that was thrown in is no part of the story, unless a penalty in it changed the score.
    rows = [
        row for row in sheet.rows if row.counted and (not row.hand.thrown_in or row.after.totals != row.before.totals)
    ]
    # After a result from a slip, one row may stand for many hands.
    if not rows or (sheet.outcome and sheet.outcome.end == End.REPORTED):
        return []
    winner = _winner_on_points(sheet)
    found = [_boston(rows)]
    if winner is not None:
        found += [_comeback(rows, winner), _turn(rows, winner)]
    found += [_nils(rows), _big_bid(rows), _renege(rows)]
    if winner is not None:
        found.append(_never_set(sheet, rows, winner))
    found += [_biggest_hand(rows), _sets(sheet), _bag_penalties(rows)]
    return [highlight for highlight in found if highlight]


def _lead(standing: Standing, team: int) -> int:
    """Returns the team's points ahead of the best of the others. Behind, it is negative."""
    others = standing.totals[:team] + standing.totals[team + 1 :]
    return standing.totals[team] - max(others)


def _winner_on_points(sheet: Scoresheet) -> int | None:
    winner = sheet.outcome.winner if sheet.outcome else None
    return winner if winner is not None and _lead(sheet.standing, winner) > 0 else None


def _comeback(rows: list[ScoreRow], winner: int) -> Highlight | None:
    # The later of two equal lows is the greater feat.
    lowest = min(reversed(rows), key=lambda row: _lead(row.before, winner))
    behind = -_lead(lowest.before, winner)
    if behind < _A_COMEBACK:
        return None
    return Highlight("up", "The comeback", f"Down {behind} going into hand {lowest.number}")


def _turn(rows: list[ScoreRow], winner: int) -> Highlight | None:
    """Returns the hand in which the winners took the lead for good."""
    turns = [row for row in rows if _lead(row.before, winner) <= 0]
    has_led_throughout = not turns or (turns == rows[:1] and _lead(rows[0].before, winner) == 0)
    if has_led_throughout:
        is_a_feat = len(rows) >= _ENOUGH_HANDS and not rows[0].before.carried_in
        return Highlight("flame", "Led all the way", "Ahead after every hand") if is_a_feat else None
    row = turns[-1]
    points = signed(row.scores[winner].points)
    if len(row.scores) == 2:
        points += f" to {signed(row.scores[1 - winner].points)}"
    if row is rows[-1]:
        return Highlight("turn", "Won on the last hand", f"It went {points}")
    return Highlight("turn", f"Hand {row.number} turned it", f"{points}, and ahead for good")


def _nils(rows: list[ScoreRow]) -> Highlight | None:
    made: list[tuple[ScoreRow, int]] = []
    for row in rows:
        for score in row.scores:
            made += [(row, seat) for seat in score.nils_made]
    if not made:
        return None
    if len(made) == 1:
        row, seat = made[0]
        return Highlight("star", f"{row.table.players[seat]} made {row.hand.bids[seat]}", f"In hand {row.number}")
    if len(made) <= _MOST_NILS_LISTED:
        parts = [_one_nil(row, seat) for row, seat in made]
    else:
        counts = Counter(row.table.players[seat] for row, seat in made)
        parts = [f"{'All' if len(counts) == 1 else times} by {name}" for name, times in counts.most_common()]
    return Highlight("star", f"{len(made)} Nils made", listing(parts))


def _one_nil(row: ScoreRow, seat: int) -> str:
    blind = ", blind," if row.hand.bids[seat] == BLIND_NIL else ""
    return f"{row.table.players[seat]}{blind} in hand {row.number}"


def _boston(rows: list[ScoreRow]) -> Highlight | None:
    for row in rows:
        table = row.table
        for label, seats, score in zip(table.labels, table.teams, row.scores, strict=True):
            is_clean = not score.was_set and not any(line.rule == LineRule.PENALTY for line in score.lines)
            by_nils = row.hand.tricks_of(row.hand.nils(seats)) if row.hand.took else 0
            if row.hand.took and row.hand.tricks_of(seats) - by_nils == table.tricks and is_clean:
                return Highlight("crown", "A Boston", f"Every {table.word} to {label} in hand {row.number}")
    return None


def _big_bid(rows: list[ScoreRow]) -> Highlight | None:
    """Returns the last bid of ten or more that was made at the table's price for it."""
    for row in reversed(rows):
        for label, score in zip(row.table.labels, row.scores, strict=True):
            for line in score.lines:
                if line.rule == LineRule.TEN and not score.was_set:
                    return Highlight("flame", f"{score.contract} for {line.points}", f"{label}, in hand {row.number}")
    return None


def _renege(rows: list[ScoreRow]) -> Highlight | None:
    for row in rows:
        table = row.table
        for ruling in row.hand.rulings:
            if isinstance(ruling, Penalty) and ruling.is_renege:
                who = table.labels[table.team_of(ruling.seat)] if ruling.by_team else table.players[ruling.seat]
                return Highlight("scales", "Caught reneging", f"{who}, in hand {row.number}")
    return None


def _never_set(sheet: Scoresheet, rows: list[ScoreRow], winner: int) -> Highlight | None:
    """Nothing says whether a team was set in a hand with only its points, or before a score was carried in."""
    is_all_known = all(row.hand.took for row in rows) and not sheet.standing.carried_in
    if len(rows) < _ENOUGH_HANDS or not is_all_known or sheet.standing.sets[winner]:
        return None
    return Highlight("check", "Never set", f"Not once in {len(rows)} hands")


def _biggest_hand(rows: list[ScoreRow]) -> Highlight | None:
    row = max(rows, key=lambda row: max(score.points for score in row.scores))
    points = [score.points for score in row.scores]
    if len(rows) < 2 or max(points) <= 0:
        return None
    label = row.table.labels[points.index(max(points))]
    return Highlight("cards", "Biggest hand", f"{signed(max(points))} for {label} in hand {row.number}")


def _sets(sheet: Scoresheet) -> Highlight | None:
    sets = sheet.standing.sets
    if not any(sets):
        return None
    parts = [f"{label} {_times(times)}" for label, times in zip(sheet.table.labels, sets, strict=True) if times]
    return Highlight("down", count(sum(sets), "set"), ", ".join(parts))


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _bag_penalties(rows: list[ScoreRow]) -> Highlight | None:
    costs = [0] * len(rows[0].scores)
    for row in rows:
        for score in row.scores:
            for line in score.lines:
                if line.rule == LineRule.BAG_PENALTY:
                    costs[line.team] += line.points
    parts = [f"{signed(cost)} for {label}" for label, cost in zip(rows[-1].table.labels, costs, strict=True) if cost]
    return Highlight("bag", "Bagged out", ", ".join(parts)) if parts else None

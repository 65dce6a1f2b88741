"""A game in few words: for score pad cells, lists, file names and the group chat."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import astuple

from scorekeeper.engine.log.players import takeovers
from scorekeeper.engine.rules.bids import WITH_PARTNER, Bid
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Penalty
from scorekeeper.engine.scoring.hand_score import TeamScore
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.penalties import ruling_text
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet
from scorekeeper.engine.words import count, figure, signed


def game_name(game: Game) -> str:
    return game.title or " vs ".join(game.latest_table.labels)


def long_date(day: datetime.date) -> str:
    """Returns "March 7, 2027"."""
    return f"{day:%B} {day.day}, {day.year}"


def file_stem(game: Game) -> str:
    return stem_of(game_name(game), game.date)


def stem_of(name: str, day: datetime.date | None) -> str:
    """Safe as a file name everywhere, and in a header."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:50].strip("-")
    return "-".join(filter(None, ("spades", str(day or ""), words)))


def team_bid(hand: Hand, seats: tuple[int, ...]) -> str:
    """A team's bid for a narrow column: "7", "4+Nil", "blind 6"."""
    bids = [bid for seat in seats if hand.bids and (bid := hand.bids[seat])]
    figures = [bid for bid in bids if bid.is_figure]
    parts = [Bid(figures[0].kind, sum(bid.tricks for bid in figures))] if figures else []
    return "+".join(map(str, parts + [bid for bid in bids if bid.is_nil]))


def seat_bid(table: Table, hand: Hand, seat: int) -> str:
    """What stands beside a player's name: their own bid, or the one that they share. Empty until it is made."""
    bid = hand.bids[seat] if hand.bids else None
    team = [hand.bids[member] for member in table.teams[table.team_of(seat)]] if bid else []
    if bid is None or bid.is_nil or WITH_PARTNER not in team:
        return str(bid or "")
    shared = [each for each in team if each and each.is_figure]
    total = sum(each.tricks for each in shared)
    return f"{'blind' if any(each.is_blind for each in shared) else 'team'} {total}"


def bids_by_name(row: ScoreRow, seats: tuple[int, ...], names: Sequence[str]) -> list[str]:
    """Who bid what, with how each Nil went: "Ann 4", "Cal Nil made". A whole team's bid needs no name."""
    hand = row.hand
    made = [seat for score in row.scores for seat in score.nils_made]
    nils = hand.nils(seats)
    numbers = tuple(seat for seat in seats if hand.bids and hand.bids[seat] and seat not in nils)
    shared = any(hand.bids[seat] == WITH_PARTNER for seat in numbers)
    parts = {numbers[0]: team_bid(hand, numbers)} if shared else {}
    for seat in nils if shared else (*numbers, *nils):
        result = ("made" if seat in made else "busted") if seat in nils and row.counted and hand.took else ""
        parts[seat] = f"{names[seat] if len(seats) > 1 else ''} {hand.bids[seat]} {result}".strip()
    return [parts[seat] for seat in sorted(parts)]


def start_note(game: Game) -> str:
    if game.start is None:
        return ""
    sides = []
    for label, total, bags, sets in zip(game.table.labels, *astuple(game.start), strict=True):
        carried = [count(number, noun) for number, noun in ((bags, "bag"), (sets, "set")) if number]
        sides.append(f"{label} {figure(total)}" + (f" ({', '.join(carried)})" if carried else ""))
    return f"Started from: {', '.join(sides)}."


def marks_of(row: ScoreRow, score: TeamScore, seats: tuple[int, ...]) -> list[str]:
    """What stands out about a team's hand, a word or two for each."""
    rules = {line.rule for line in score.lines}
    is_offender = any(isinstance(ruling, Penalty) and ruling.seat in seats for ruling in row.hand.rulings)
    marks = {
        "set": score.was_set,
        "Nil made": bool(score.nils_made),
        "busted": LineRule.NIL in rules and len(row.hand.nils(seats)) > len(score.nils_made),
        "bags": LineRule.BAG_PENALTY in rules,
        "penalty": LineRule.PENALTY in rules and is_offender,
        "their penalty": LineRule.PENALTY in rules and not is_offender,
        "adjusted": LineRule.ADJUSTMENT in rules,
    }
    return [mark for mark, applies in marks.items() if applies]


def footnotes(game: Game, row: ScoreRow) -> list[str]:
    """What a printed scorecard says about a hand, below the figures."""
    bag_penalties = [line for score in row.scores for line in score.lines if line.rule == LineRule.BAG_PENALTY]
    table = row.table
    notes = [takeovers(game, row.number)] if row.hand.subs else []
    notes += ["time was called"] if row.hand.time_called else []
    notes += [f"bag penalty for {table.labels[line.team]}, {signed(line.points)}" for line in bag_penalties]
    notes += (ruling_text(table, ruling) for ruling in row.hand.rulings)
    notes += (note.removesuffix(".") for note in row.hand.notes)
    if row.hand.is_finished and not row.counted:
        notes.append("not counted, as the game was over")
    return notes


def chat_text(sheet: Scoresheet) -> str:
    game = sheet.game
    outcome = sheet.outcome
    ranked = sorted(range(len(sheet.totals)), key=lambda team: -sheet.totals[team])
    heading = ", ".join(filter(None, (game.title or "Spades", long_date(game.date) if game.date else "")))
    result = f"{outcome.headline(sheet.table)}. {outcome.reason}" if outcome else "Still playing."
    scores = [f"{sheet.table.labels[team]}: {figure(sheet.totals[team])}" for team in ranked]
    footer = f"{count(sheet.standing.hands_scored, 'hand')}, {rules_name(sheet.table)}"
    return "\n".join([f"♠ {heading}", result, *scores, footer])

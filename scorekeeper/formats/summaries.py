"""A game in few words: for score pad cells, lists, file names and the group chat."""

import datetime
import re
import unicodedata

from scorekeeper.engine.rules.bids import BLIND_NIL, WITH_PARTNER, Bid
from scorekeeper.engine.rules.presets import rules_name
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.hand_score import TeamScore
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.engine.scoring.penalties import ruling_text
from scorekeeper.engine.scoring.scoresheet import Row, Scoresheet
from scorekeeper.engine.words import count, figure, signed


def game_name(game: Game) -> str:
    return game.title or " vs ".join(game.table.labels)


def long_date(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"


def file_stem(game: Game) -> str:
    """Safe as a file name everywhere, and in a header."""
    plain = unicodedata.normalize("NFKD", game_name(game)).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:50].strip("-")
    return "-".join(filter(None, ("spades", str(game.date or ""), words)))


def team_bid(hand: Hand, seats: tuple[int, ...]) -> str:
    """A team's bid for a narrow column: "7", "4+Nil", "b6"."""
    bids = [bid for seat in seats if hand.bids and (bid := hand.bids[seat])]
    figures = [bid for bid in bids if bid.is_figure]
    parts = [Bid(figures[0].kind, sum(bid.tricks for bid in figures)).code] if figures else []
    return "+".join(parts + ["bNil" if bid == BLIND_NIL else "Nil" for bid in bids if bid.is_nil])


def seat_bid(hand: Hand, seat: int) -> str:
    """One player's bid for a narrow chip; empty until it is made."""
    bid = hand.bids[seat] if hand.bids else None
    return str(bid).replace("blind ", "b") if bid else ""


def bids_in_full(row: Row, seats: tuple[int, ...]) -> str:
    """Every member's bid, with how each Nil went: "4 + Nil made"."""
    made = [seat for score in row.scores for seat in score.nils_made]
    parts = []
    for seat in seats:
        bid = row.hand.bids[seat] if row.hand.bids else None
        if bid and bid != WITH_PARTNER:
            judged = bid.is_nil and row.counted and not row.hand.thrown_in
            parts.append(f"{bid} {'made' if seat in made else 'lost'}" if judged else str(bid))
    return " + ".join(parts)


def marks_of(row: Row, score: TeamScore, seats: tuple[int, ...]) -> list[str]:
    """What stands out about a team's hand, a word or two for each."""
    rules = {line.rule for line in score.lines}
    marks = {
        "set": score.was_set,
        "Nil lost": LineRule.NIL in rules and len(row.hand.nils(seats)) > len(score.nils_made),
        "bags": LineRule.BAG_PENALTY in rules,
        "ruling": bool(rules & {LineRule.PENALTY, LineRule.ADJUSTMENT}),
    }
    return [mark for mark, applies in marks.items() if applies]


def footnotes(row: Row, table: Table) -> list[str]:
    """What a printed scorecard says about a hand, below the figures."""
    bag_penalties = [line for score in row.scores for line in score.lines if line.rule == LineRule.BAG_PENALTY]
    notes = [f"bag penalty for {table.labels[line.team]}, {signed(line.points)}" for line in bag_penalties]
    notes += [*(ruling_text(table, ruling) for ruling in row.hand.rulings), *row.hand.notes]
    if row.hand.is_finished and not row.counted:
        notes.append("not counted, as the game was over")
    return notes


def chat_text(sheet: Scoresheet) -> str:
    game, outcome = sheet.game, sheet.outcome
    ranked = sorted(range(len(sheet.totals)), key=lambda team: -sheet.totals[team])
    heading = ", ".join(filter(None, (game.title or "Spades", long_date(game.date) if game.date else "")))
    result = f"{outcome.headline(sheet.table)}. {outcome.reason}" if outcome else "Still playing."
    scores = [f"{sheet.table.labels[team]}: {figure(sheet.totals[team])}" for team in ranked]
    footer = f"{count(sheet.standing.hands_scored, 'hand')}, {rules_name(sheet.table.rules).lower()}"
    return "\n".join([f"♠ {heading}", result, *scores, footer])

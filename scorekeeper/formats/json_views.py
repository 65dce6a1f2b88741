"""The results of `score` and `check` as plain data. These keys are public."""

from dataclasses import asdict
from typing import Any

from scorekeeper.engine.referee.claims import judge_claim
from scorekeeper.engine.referee.findings import Finding, review_hand
from scorekeeper.engine.referee.piles.verdict import Guilt, judge_books
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import ScoreRow, score_game

from .reading import Reading

Json = dict[str, Any]


def score_view(reading: Reading) -> Json:
    sheet = score_game(reading.game)
    audit = reading.audit
    outcome = sheet.outcome
    return {
        "teams": list(sheet.table.labels),
        "totals": list(sheet.totals),
        "bags": list(sheet.standing.bags),
        "winner": outcome and outcome.winner,
        "end": outcome and outcome.end.value,
        "start": list(reading.game.start.totals) if reading.game.start else None,
        "reason": outcome and outcome.reason,
        "warnings": [*reading.warnings, *sheet.warnings, *reading.audit_warnings],
        "audit": audit and asdict(audit),
        "hands": [_scored_hand(row) for row in sheet.rows],
    }


def _scored_hand(row: ScoreRow) -> Json:
    return {
        "number": row.number,
        "counted": row.counted,
        "points": [score.points for score in row.scores],
        "totals": list(row.after.totals),
        "bags": list(row.after.bags),
        "lines": [asdict(line) | {"rule": line.rule.value} for score in row.scores for line in score.lines],
    }


def check_view(reading: Reading) -> Json:
    game = reading.game
    hands = [_checked_hand(game, number) for number in range(1, len(game.hands) + 1)]
    return {"players": list(game.latest_table.players), "hands": hands, "warnings": list(reading.warnings)}


def _checked_hand(game: Game, number: int) -> Json:
    hand = game.hand(number)
    dealer = game.dealer_of(number)
    table = game.table_at(number)
    books = judge_books(table, dealer, hand) if hand.play.books else None
    review = books.review if books else review_hand(table, dealer, hand)
    claim = None
    if hand.play.claimer is not None:
        verdict = judge_claim(table, dealer, hand.play)
        line = [{"leader": trick.leader, "cards": list(trick.cards)} for trick in verdict.line]
        claim = {"tricks": verdict.tricks, "holds": verdict.holds, "text": verdict.text, "line": line}
    return {
        "number": number,
        "players": list(table.players),
        "complete": review.complete,
        "verdict": review.verdict.value,
        "summary": review.summary,
        "winners": list(review.winners),
        "taken": list(review.taken),
        "findings": [_finding(finding) for finding in review.findings],
        "claim": claim,
        "piles": books and _guilt(books.guilt),
        "remarks": [remark for remark in (books.note, books.assumes, *books.doubts) if remark] if books else [],
    }


def _guilt(guilt: Guilt) -> Json:
    teams, seats = (None if found is None else list(found) for found in (guilt.teams, guilt.seats))
    return {"renege": guilt.renege, "teams": teams, "seats": seats}


def _finding(found: Finding) -> Json:
    return {
        "kind": found.kind.value,
        "trick": found.trick,
        "seat": found.seat,
        "card": found.card,
        "proof": found.proof,
        "text": found.text,
    }

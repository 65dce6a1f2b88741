"""The same hand under other rules, for the guest who says "that's not how we play"."""

from dataclasses import replace

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.bids import check_bids
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.rules.table import Table

from .hand_score import TeamScore, score_hand
from .scoresheet import ScoreRow


def under_other_presets(row: ScoreRow) -> dict[str, tuple[TeamScore, ...] | str]:
    """Each preset's scores for the hand, or the reason why it could not have been played that way."""
    table = row.table
    own = row.table.rules
    results: dict[str, tuple[TeamScore, ...] | str] = {}
    for preset in PRESETS.values():
        # The seats and the number of tricks stay as they were at this table.
        rules = replace(preset.rules, teams=own.teams, decks=own.decks)
        if rules == own or not row.counted or row.hand.points:
            continue
        if rules.bid_rule != BidRule.FREE:
            continue  # These differ from the standard game in what may be bid, and not in what it scores.
        try:
            rules = replace(rules, top_trumps=own.top_trumps, removed=own.removed)
            results[preset.name] = _scored(replace(table, rules=rules), row)
        except ScorekeeperError as error:
            results[preset.name] = str(error)
    return results


def _scored(table: Table, row: ScoreRow) -> tuple[TeamScore, ...]:
    rules = table.rules
    hand = row.hand
    if not hand.thrown_in:
        if not hand.bids and not rules.first_hand_bids_itself:
            raise ScorekeeperError("Under these rules the first hand is bid like any other.")
        if hand.bids:
            check_bids(table, hand.bids)
    bags = [bags % rules.bag_limit if rules.bag_limit else bags for bags in row.before.bags]
    return score_hand(table, hand, bags, not hand.bids, row.before.reneges)

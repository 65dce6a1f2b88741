"""What a lesson asks for. Each is judged on the scored hand."""

from scorekeeper.engine.rules.bids import BLIND_NIL
from scorekeeper.engine.scoring.lines import LineRule
from scorekeeper.practice.state import LEARNER, PARTNER, THEM, US, Practice


def no_slip(practice: Practice) -> bool:
    return not practice.slips


def contract_made(practice: Practice) -> bool:
    return not practice.row.scores[US].was_set


def bid_closely(practice: Practice) -> bool:
    ours = practice.row.scores[US]
    return contract_made(practice) and ours.new_bags <= 1 and not practice.hand.nils((LEARNER,))


def opponents_set(practice: Practice) -> bool:
    return contract_made(practice) and practice.row.scores[THEM].was_set


def no_bag_penalty(practice: Practice) -> bool:
    return contract_made(practice) and all(line.rule != LineRule.BAG_PENALTY for line in practice.row.scores[US].lines)


def nil_made(practice: Practice) -> bool:
    return LEARNER in practice.row.scores[US].nils_made


def blind_nil_made(practice: Practice) -> bool:
    return nil_made(practice) and practice.bids[LEARNER] == BLIND_NIL


def nil_covered(practice: Practice) -> bool:
    return PARTNER in practice.row.scores[US].nils_made


def nil_broken(practice: Practice) -> bool:
    return not practice.row.scores[THEM].nils_made


def game_won(practice: Practice) -> bool:
    return practice.sheet.outcome is not None and practice.sheet.outcome.winner == US

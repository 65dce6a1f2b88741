"""What a lesson asks for. Each says how it has been missed, as soon as that is certain, and otherwise nothing."""

from scorekeeper.engine.rules.bids import contract_of
from scorekeeper.practice.state import LEARNER, PARTNER, THEM, US, Phase, Practice


def _taken(practice: Practice, *seats: int) -> int:
    taken = practice.hand.play.taken(practice.table)
    return sum(taken[seat] for seat in seats)


def _over_the_bid(practice: Practice, team: int) -> int:
    seats = practice.table.teams[team]
    return _taken(practice, *seats) - contract_of(practice.bids, seats)


def no_slip(practice: Practice) -> str:
    return "You tried a card that you can't play." if practice.slips else ""


def contract_made(practice: Practice) -> str:
    left = practice.table.tricks - len(practice.position.finished)
    return "Your team can't make its bid." if _over_the_bid(practice, US) + left < 0 else ""


def one_bag_at_most(practice: Practice) -> str:
    if practice.hand.nils((LEARNER,)):
        return "You bid Nil with sure winners."
    return "Your team took more than one bag." if _over_the_bid(practice, US) > 1 else contract_made(practice)


def opponents_set(practice: Practice) -> str:
    return "Gus and Ida made their bid." if _over_the_bid(practice, THEM) >= 0 else contract_made(practice)


def nil_made(practice: Practice) -> str:
    return "You took a trick." if _taken(practice, LEARNER) else ""


def blind_nil_made(practice: Practice) -> str:
    return "You looked before you bid." if practice.has_looked else nil_made(practice)


def nil_covered(practice: Practice) -> str:
    return "Ruth took a trick." if _taken(practice, PARTNER) else ""


def nil_broken(practice: Practice) -> str:
    return "Gus made his Nil." if practice.row.scores[THEM].nils_made else ""


def game_won(practice: Practice) -> str:
    outcome = practice.sheet.outcome
    is_won = outcome is not None and outcome.winner == US
    return "That was not enough to win the game." if practice.phase == Phase.SCORED and not is_won else ""

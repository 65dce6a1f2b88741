"""The topics that settings and rulebook articles are filed under."""

from enum import StrEnum


class Topic(StrEnum):
    """An article of the rulebook. A score line links to the one that is named like its rule."""

    DECK = "deck"
    TRICKS = "tricks"
    LEAD = "lead"
    BIDDING = "bidding"
    BLIND = "blind"
    NIL = "nil"
    DOUBLE_NIL = "double_nil"
    CONTRACT = "contract"
    SET = "set"
    TEN = "ten"
    BOSTON = "boston"
    BAGS = "bags"
    BAG_PENALTY = "bag_penalty"
    END = "end"
    TIES = "ties"
    MISDEAL = "misdeal"
    PENALTY = "penalty"
    CLAIM = "claim"
    ADJUSTMENT = "adjustment"
    POINTS = "points"


HEADINGS = {
    "Table and cards": (Topic.DECK, Topic.TRICKS, Topic.LEAD, Topic.MISDEAL),
    "Bidding": (Topic.BIDDING, Topic.BLIND),
    "Nil": (Topic.NIL, Topic.DOUBLE_NIL),
    "Points": (Topic.CONTRACT, Topic.SET, Topic.TEN, Topic.BOSTON, Topic.POINTS),
    "Bags": (Topic.BAGS, Topic.BAG_PENALTY),
    "Ending the game": (Topic.END, Topic.TIES),
    "Penalties": (Topic.PENALTY, Topic.CLAIM, Topic.ADJUSTMENT),
}

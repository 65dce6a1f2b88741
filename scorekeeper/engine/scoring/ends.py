"""The ways that a game can end."""

from enum import StrEnum


class End(StrEnum):
    FORFEIT = "forfeit"
    BOSTON = "boston"
    DOUBLE_BLIND_NIL = "double_blind_nil"
    FIRST_HAND = "first_hand"
    SETS = "sets"
    TARGET = "target"
    FLOOR = "floor"
    HANDS = "hands"
    CALLED = "called"
    CONCEDED = "conceded"
    REPORTED = "reported"

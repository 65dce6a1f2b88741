"""Offences, and what one can cost."""

from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.words import count

TEAM_RENEGE = "team_renege"
"""Names, in records and forms, a renege that is proved against a team but not against a player."""


class Offence(StrEnum):
    """Each is priced by the setting of the same name."""

    RENEGE = "renege"
    FALSE_CALL = "false_call"
    TABLE_TALK = "table_talk"
    FALSE_BID = "false_bid"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


class PenaltyKind(StrEnum):
    GIVE = "give"
    LOSE = "lose"
    RAISE = "raise"
    POINTS = "points"
    SET = "set"
    AWARD = "award"
    GAME = "game"

    @property
    def has_amount(self) -> bool:
        return self not in (PenaltyKind.SET, PenaltyKind.AWARD, PenaltyKind.GAME)


@dataclass(frozen=True)
class Price:
    """What an offence costs, such as "give 3"."""

    kind: PenaltyKind
    amount: int | None = None

    def __str__(self) -> str:
        return self.kind.value if self.amount is None else f"{self.kind} {self.amount}"

    def effect(self, teams: int) -> str:
        """Returns the words that follow the offence in a sentence, such as "costs 3 tricks"."""
        amount = self.amount or 0
        match self.kind:
            case PenaltyKind.GIVE if teams == 2:
                return f"gives {count(amount, 'trick')} to the other team"
            case PenaltyKind.GIVE | PenaltyKind.LOSE:
                return f"costs {count(amount, 'trick')}"
            case PenaltyKind.RAISE:
                return f"means taking {count(amount, 'trick')} more than the bid, with no bags for that"
            case PenaltyKind.POINTS:
                return f"costs {count(amount, 'point')}"
            case PenaltyKind.SET:
                return "is an automatic set"
            case PenaltyKind.AWARD:
                return f"is an automatic set, and gives {'the' if teams == 2 else 'every'} other team its bid"
            case PenaltyKind.GAME:
                return "forfeits the game"

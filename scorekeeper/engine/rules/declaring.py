"""What a setting's declaration holds. The declarations themselves are in `settings`."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from scorekeeper.engine.errors import RuleError, ScorekeeperError
from scorekeeper.engine.typed import tidy

from .setting_types import SettingType

if TYPE_CHECKING:
    from .settings import Rules
    from .table import Table

_T = TypeVar("_T")
Sentence = Callable[["Rules", "Table"], str]
"""What the rule card says of a setting; empty where there is nothing to say."""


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


_HEADINGS = {
    "Table and cards": (Topic.DECK, Topic.TRICKS, Topic.LEAD, Topic.MISDEAL),
    "Bidding": (Topic.BIDDING, Topic.BLIND),
    "Nil": (Topic.NIL, Topic.DOUBLE_NIL),
    "Points": (Topic.CONTRACT, Topic.SET, Topic.TEN, Topic.BOSTON, Topic.POINTS),
    "Bags": (Topic.BAGS, Topic.BAG_PENALTY),
    "Ending the game": (Topic.END, Topic.TIES),
    "Penalties": (Topic.PENALTY, Topic.CLAIM, Topic.ADJUSTMENT),
}


@dataclass(frozen=True)
class Setting:
    type: SettingType
    topic: Topic
    question: str
    help: str
    applies: Callable[["Rules"], bool]
    """Whether the setting has any effect beside the others. One that has none is accepted, but not asked or said."""
    sentence: Sentence
    """Settings may share one, which is then said once."""
    place: int
    """Within a topic, sentences go by this, and then in the order declared."""
    common: bool
    """Whether tables differ on it often enough for the editor to ask it first."""
    name: str = ""

    def read(self, text: str) -> Any:
        """A refusal names the setting, for a file in which many are given."""
        try:
            return self.type.read(tidy(text))
        except ScorekeeperError as error:
            raise RuleError(f"{self.name}: {error}", self.name) from None

    def text(self, rules: "Rules") -> str:
        return self.type.write(getattr(rules, self.name))


def setting(
    default: _T,
    type: SettingType,
    topic: Topic,
    question: str,
    help: str = "",
    *,
    sentence: Sentence,
    applies: Callable[["Rules"], bool] = lambda rules: True,
    place: int = 0,
    common: bool = False,
) -> _T:
    """A field of `Rules`. Games stored without it get the default, so a released default never changes."""
    declared = Setting(type, topic, question, help, applies, sentence, place, common)
    return field(default=default, metadata={"setting": declared})


def settings_of(rules: type["Rules"]) -> dict[str, Setting]:
    if bare := [each.name for each in fields(rules) if "setting" not in each.metadata]:
        raise TypeError(f"Declare {', '.join(bare)} with setting(), or it would never be stored.")
    return {each.name: replace(each.metadata["setting"], name=each.name) for each in fields(rules)}


def under_headings(settings: dict[str, Setting]) -> dict[str, list[Setting]]:
    """As the editor and the reference group them."""
    return {
        heading: [each for each in settings.values() if each.topic in topics] for heading, topics in _HEADINGS.items()
    }

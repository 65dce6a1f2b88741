"""Every setting, described once. Forms, records, the rule card and the reference all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.engine.cards import card_name
from scorekeeper.engine.errors import RuleError, ScorekeeperError
from scorekeeper.engine.typed import LARGEST_NUMBER, did_you_mean, tidy
from scorekeeper.engine.words import quoted

from .rules import Rules
from .setting_types import Cards, Kind, Number, OneOf, Packs, Penalties, YesNo


@dataclass(frozen=True)
class Setting:
    name: str
    kind: Kind
    question: str
    help: str = ""
    applies: Callable[[Rules], bool] = lambda rules: True
    """Whether the setting has any effect beside the others. One that has none is still accepted."""

    def read(self, text: str) -> Any:
        try:
            return self.kind.read(tidy(text))
        except ScorekeeperError as error:
            raise RuleError(f"{self.name}: {error}", self.name) from None

    def text(self, rules: Rules) -> str:
        return self.kind.write(getattr(rules, self.name))


def _partners(rules: Rules) -> bool:
    return rules.teams != "solo"


def _any_nil(rules: Rules) -> bool:
    return rules.nil is not None or rules.blind_nil is not None


_POINTS_OR_OFF = Number(may_be_off=True)
_LIMIT = Number(least=1, may_be_off=True)

GROUPS: dict[str, tuple[Setting, ...]] = {
    "Table and cards": (
        Setting(
            "teams",
            OneOf({"pairs": "In pairs", "solo": "Everyone alone (cutthroat)", "trios": "Two teams of three"}),
            "Who plays together?",
            "Pairs need four or six players, trios six.",
        ),
        Setting("decks", Packs(), "How many packs?", "Of two identical cards, the later one wins."),
        Setting(
            "top_trumps",
            Cards(
                {
                    "BJ LJ": "The jokers",
                    "BJ LJ 2S": "Jokers, 2 of spades",
                    "BJ LJ 2D 2S": "Jokers, 2 of diamonds, 2 of spades",
                }
            ),
            "Which cards beat the ace of spades?",
            "Highest first. BJ and LJ are the big and little jokers; 2D is the 2 of diamonds.",
        ),
        Setting(
            "removed",
            Cards({"2C 2H": "2 of clubs, 2 of hearts", "2D 2H": "The red twos", "2C": "2 of clubs"}),
            "Which cards are taken out?",
            "They come out of each pack. Two jokers usually replace two twos.",
        ),
        Setting(
            "spade_lead",
            OneOf(
                {
                    "after_any_spade": "Once any spade has been played",
                    "after_cut": "Once a spade has cut another suit",
                    "anytime": "At any time",
                }
            ),
            "When may spades be led?",
        ),
    ),
    "Bidding": (
        Setting(
            "bidding",
            OneOf({"individual": "Each player bids", "team": "Partners agree one bid"}),
            "Who bids?",
            applies=_partners,
        ),
        Setting("board", Number(), "What is the least a team may bid?", "The board. 0 means no minimum."),
        Setting(
            "first_hand_bids_itself",
            YesNo(),
            "Does the first hand bid itself?",
            "Nobody bids, and each team scores what it takes.",
        ),
        Setting("blind_min", _POINTS_OR_OFF, "What is the least a blind bid may be?", "A bid made unseen."),
        Setting(
            "blind_set",
            Number(),
            "What does a missed blind bid cost for each trick bid?",
            applies=lambda rules: rules.blind_min is not None,
        ),
        Setting(
            "blind_deficit",
            Number(),
            "How far behind must a team be to bid blind?",
            "It covers blind Nil too. 0 means at any score.",
            lambda rules: rules.blind_min is not None or rules.blind_nil is not None,
        ),
    ),
    "Nil": (
        Setting("nil", _POINTS_OR_OFF, "What is Nil worth?", "A bid to take no tricks."),
        Setting("blind_nil", _POINTS_OR_OFF, "What is blind Nil worth?", "Nil, bid before looking."),
        Setting(
            "double_nil",
            OneOf(
                {
                    "doubled": "It pays double if all make it",
                    "separate": "Each Nil scores by itself",
                    "off": "Not allowed: one Nil a team",
                }
            ),
            "What if partners both bid Nil?",
            applies=lambda rules: _any_nil(rules) and _partners(rules),
        ),
        Setting(
            "double_blind_nil_wins",
            YesNo(),
            "Does a double blind Nil win the game?",
            applies=lambda rules: _partners(rules) and rules.blind_nil is not None and rules.double_nil != "off",
        ),
        Setting(
            "failed_nil_tricks",
            OneOf({"help": "They count for the team", "bags": "They are bags", "ignored": "They are ignored"}),
            "What becomes of a failed Nil's tricks?",
            applies=_any_nil,
        ),
    ),
    "Points": (
        Setting(
            "set_scoring",
            OneOf({"bid": "10 for each trick bid", "short": "10 for each trick missed", "zero": "Nothing"}),
            "What does being set cost?",
        ),
        Setting("ten_made", _POINTS_OR_OFF, "What flat score does a made bid of ten or more earn?"),
        Setting("ten_set", _POINTS_OR_OFF, "What flat price does a missed bid of ten or more cost?"),
        Setting("boston_points", _POINTS_OR_OFF, "What is a Boston worth?", "Taking every trick."),
        Setting("boston_wins", YesNo(), "Does a Boston win the game?"),
        Setting(
            "boston_needs_bid",
            YesNo(),
            "Must a Boston be bid?",
            applies=lambda rules: rules.boston_wins or rules.boston_points is not None,
        ),
    ),
    "Bags": (
        Setting(
            "bag_points",
            Number(least=-LARGEST_NUMBER),
            "What does each bag score?",
            "A bag is a trick over the bid. It may score 0 or less.",
        ),
        Setting("bag_limit", _LIMIT, "How many bags bring a penalty?"),
        Setting(
            "bag_penalty",
            Number(),
            "How many points does that penalty cost?",
            applies=lambda rules: rules.bag_limit is not None,
        ),
    ),
    "Ending the game": (
        Setting("target", _LIMIT, "What score wins?"),
        Setting("floor", Number(-LARGEST_NUMBER, -1, may_be_off=True), "What score loses?", "Below zero."),
        Setting("hands", _LIMIT, "After how many hands does the game stop?"),
        Setting("sets_to_lose", _LIMIT, "How many sets lose the game?"),
        Setting("sets_in_a_row_to_lose", _LIMIT, "How many sets in a row lose the game?"),
    ),
    "Penalties": (
        Setting("renege", Penalties(), "What does a renege cost?", "Not following suit when you could."),
        Setting("false_call", Penalties(), "What does a false call cost?", "Calling a renege that was none."),
        Setting("table_talk", Penalties(), "What does table talk cost?", "Telling a partner about your cards."),
    ),
}
SETTINGS = {setting.name: setting for group in GROUPS.values() for setting in group}


def setting_named(name: str) -> Setting:
    key = tidy(name).lower().replace(" ", "_").replace("-", "_")
    if key not in SETTINGS:
        raise RuleError(f"There is no setting called {quoted(name)}.{did_you_mean(key, SETTINGS)}")
    return SETTINGS[key]


def with_settings(rules: Rules, texts: Mapping[str, str]) -> Rules:
    return replace(rules, **{name: SETTINGS[name].read(text) for name, text in texts.items()})


def setting_texts(rules: Rules) -> dict[str, str]:
    return {name: setting.text(rules) for name, setting in SETTINGS.items()}


def differences(rules: Rules, base: Rules) -> dict[str, str]:
    changed = (name for name in SETTINGS if getattr(rules, name) != getattr(base, name))
    return {name: SETTINGS[name].text(rules) for name in changed}


def check_card_lists(rules: Rules) -> None:
    seen: dict[str, str] = {}
    for name in ("top_trumps", "removed"):
        for card in getattr(rules, name):
            if card in seen:
                message = f"The {card_name(card)} ({card}) is listed twice among top trumps and removed cards."
                raise RuleError(message, name, seen[card])
            seen[card] = name

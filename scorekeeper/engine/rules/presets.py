"""The built-in rule sets. A game copies every setting, so editing one never rescores a stored game."""

from dataclasses import dataclass, replace

from scorekeeper.engine.errors import RuleError
from scorekeeper.engine.typed import did_you_mean, tidy
from scorekeeper.engine.words import Word, listing, quoted

from .setting_texts import differences
from .setting_types import BidRule
from .settings import Rules
from .table import Table


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    rules: Rules
    word: Word = Word.TRICK
    """What a new game says, unless the table chooses otherwise."""

    @property
    def is_built_in(self) -> bool:
        return self.name in PRESETS

    @property
    def title(self) -> str:
        """The name to show. A household's name for its own rules stays as it was typed."""
        return self.name.title() if self.is_built_in else self.name


_CLASSIC = Rules(
    spade_lead="after_cut",
    blind_nil=None,
    double_nil="separate",
    double_blind_nil_wins=False,
    failed_nil_tricks="bags",
)
_WITH_JOKERS = Rules(
    spade_lead="anytime",
    bidding="team",
    board=4,
    nil=None,
    blind_nil=None,
    double_blind_nil_wins=False,
    ten_made=200,
    bag_points=0,
    floor=None,
)

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("standard", "Game to 500. Nil and blind Nil. 10 bags cost 100.", Rules()),
        Preset("classic", "Game to 500. No blind bids, and a busted Nil doesn't help your partner.", _CLASSIC),
        Preset(
            "casual",
            "A quick game to 250. Nil, and no bag penalty.",
            replace(_CLASSIC, bag_limit=None, target=250, floor=None),
        ),
        Preset(
            "jokers",
            "Joker-Joker-Deuce-Deuce to 500. Team bids, board is 4, blind six, 10 for 200, no Nil.",
            replace(
                _WITH_JOKERS,
                top_trumps=("BJ", "LJ", "2D", "2S"),
                removed=("2C", "2H"),
                first_hand_bids_itself=True,
                blind_min=6,
                blind_deficit=100,
                ten_set=200,
                boston_wins=True,
                sets_to_lose=3,
            ),
            Word.BOOK,
        ),
        Preset(
            "tournament",
            "Joker-Joker-Deuce to 350. Team bids, board is 4, 10 for 200, two sets and you're out.",
            replace(
                _WITH_JOKERS,
                top_trumps=("BJ", "LJ", "2S"),
                removed=("2D", "2H"),
                ten_set=100,
                bag_limit=None,
                target=350,
                sets_to_lose=2,
            ),
            Word.BOOK,
        ),
        Preset(
            "suicide",
            "One partner must bid Nil, and the other at least 4. Game to 500.",
            Rules(bid_rule=BidRule.SUICIDE, board=4),
        ),
        Preset("whiz", "Bid the number of spades you hold, or Nil. Game to 500.", Rules(bid_rule=BidRule.WHIZ)),
        Preset(
            "mirrors",
            "You must bid the number of spades you hold. Game to 500.",
            Rules(bid_rule=BidRule.MIRRORS),
        ),
    )
}


def preset_named(name: str) -> Preset:
    key = tidy(name).lower()
    if key not in PRESETS:
        known = listing(list(PRESETS), "or")
        raise RuleError(f"There are no rules called {quoted(name)}; use {known}.{did_you_mean(key, PRESETS)}")
    return PRESETS[key]


def nearest_preset(rules: Rules) -> Preset:
    """Returns the preset that differs from these rules in the fewest settings, and if it can, bids the same way."""

    def distance(preset: Preset) -> tuple[int, bool]:
        return len(differences(rules, preset.rules)), preset.rules.bid_rule != rules.bid_rule

    return min(PRESETS.values(), key=distance)


def rules_name(table: Table) -> str:
    """Returns the table's own name for its rules, or else one like "Jokers with house rules"."""
    if table.rules_name:
        return table.rules_name
    preset = nearest_preset(table.rules)
    return f"{preset.title} rules" if table.rules.agree_with(preset.rules) else f"{preset.title} with house rules"

"""The rules that players know by a name, and the settings behind each.

The editor's switches and its search, What's the rule? and docs/settings.md all take the names from here.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from .settings import SETTINGS, Rules


@dataclass(frozen=True, kw_only=True)
class KnownRule:
    name: str
    also_called: tuple[str, ...] = ()
    meaning: str
    on: Mapping[str, str]
    """The settings that turn it on, as a record writes them. The first is the one that it is about."""
    off: Mapping[str, str]
    """Every setting that it touches, as it is when the rule is not played."""
    is_exact: bool = True
    """Whether the name fits only the value in `on`. A table plays "Nil" whatever a Nil is worth."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.also_called)

    @property
    def setting(self) -> str:
        return next(iter(self.on))

    def matters(self, rules: Rules) -> bool:
        return SETTINGS[self.setting].matters(rules)

    def is_played(self, rules: Rules) -> bool:
        if self.is_exact:
            return SETTINGS[self.setting].text(rules) == self.on[self.setting]
        return any(SETTINGS[name].text(rules) != text for name, text in self.off.items())


_PLAIN_DECK = {"top_trumps": "none", "removed": "none"}
_PASSING = ("Passing cards", "Card swap", "Card exchange")

KNOWN_RULES = (
    KnownRule(
        name="10 for 200",
        also_called=("Ten for two hundred", "10 for 2", "Wheels"),
        meaning="Bid 10 and make it: 200 points",
        on={"ten_made": "200"},
        off={"ten_made": "off", "ten_set": "off"},
    ),
    KnownRule(
        name="Big and Little Joker",
        also_called=("Joker-Joker-Ace", "Jokers high"),
        meaning="The jokers beat the ace of spades",
        on={"top_trumps": "BJ LJ", "removed": "2C 2H"},
        off=_PLAIN_DECK,
    ),
    KnownRule(
        name="Joker-Joker-Deuce",
        also_called=("Joker-Joker-Deuce-Ace", "JJDA", "Deuces high"),
        meaning="Jokers, then the 2 of spades, then the ace",
        on={"top_trumps": "BJ LJ 2S", "removed": "2D 2H"},
        off=_PLAIN_DECK,
    ),
    KnownRule(
        name="Joker-Joker-Deuce-Deuce",
        also_called=("JJDD", "Deuces high"),
        meaning="Jokers, 2 of diamonds, 2 of spades, ace",
        on={"top_trumps": "BJ LJ 2D 2S", "removed": "2C 2H"},
        off=_PLAIN_DECK,
    ),
    KnownRule(
        name="Nil",
        also_called=("Nello",),
        meaning="A bid to take no tricks",
        on={"nil": "100"},
        off={"nil": "off"},
        is_exact=False,
    ),
    KnownRule(
        name="Blind Nil",
        meaning="Nil, bid before you look",
        on={"blind_nil": "200"},
        off={"blind_nil": "off"},
        is_exact=False,
    ),
    KnownRule(
        name="Pass one on a Nil",
        also_called=_PASSING,
        meaning="Trade a card with your partner",
        on={"nil_pass": "1"},
        off={"nil_pass": "0"},
    ),
    KnownRule(
        name="Pass two on a Nil",
        also_called=_PASSING,
        meaning="Trade two cards with your partner",
        on={"nil_pass": "2"},
        off={"nil_pass": "0"},
    ),
    KnownRule(
        name="Pass two on a blind Nil",
        also_called=_PASSING,
        meaning="Trade two cards with your partner",
        on={"blind_nil_pass": "2"},
        off={"blind_nil_pass": "0"},
    ),
    KnownRule(
        name="Blind six",
        also_called=("Blind 6",),
        meaning="Bid 6 or more before you look, for double",
        on={"blind_min": "6"},
        off={"blind_min": "off"},
    ),
    KnownRule(
        name="Blind seven",
        also_called=("Blind 7",),
        meaning="Bid 7 or more before you look, for double",
        on={"blind_min": "7"},
        off={"blind_min": "off"},
    ),
    KnownRule(
        name="Board",
        also_called=("Minimum bid",),
        meaning="Every team has a minimum bid",
        on={"board": "4"},
        off={"board": "0"},
        is_exact=False,
    ),
    KnownRule(
        name="First hand bids itself",
        meaning="No bids: you score what you take",
        on={"first_hand_bids_itself": "yes"},
        off={"first_hand_bids_itself": "no"},
    ),
    KnownRule(
        name="Sandbags",
        also_called=("Bag penalty", "Sandbagging", "Bagging out"),
        meaning="Too many extra tricks cost you points",
        on={"bag_limit": "10"},
        off={"bag_limit": "off"},
        is_exact=False,
    ),
    KnownRule(
        name="Boston",
        also_called=("Shooting the moon",),
        meaning="A prize for taking every trick",
        on={"boston_wins": "yes"},
        off={"boston_wins": "no", "boston_points": "off"},
        is_exact=False,
    ),
    KnownRule(
        name="Two sets and you're out",
        also_called=("2 sets",),
        meaning="Get set twice and you lose",
        on={"sets_to_lose": "2"},
        off={"sets_to_lose": "off"},
    ),
    KnownRule(
        name="Three sets and you're out",
        also_called=("3 sets", "Three strikes"),
        meaning="Get set three times and you lose",
        on={"sets_to_lose": "3"},
        off={"sets_to_lose": "off"},
    ),
    KnownRule(
        name="Breaking spades",
        also_called=("Spades broken",),
        meaning="No leading spades until one is played",
        on={"spade_lead": "after_any_spade"},
        off={"spade_lead": "anytime"},
        is_exact=False,
    ),
    KnownRule(
        name="Suicide",
        meaning="One partner must bid Nil",
        on={"bid_rule": "suicide", "board": "4"},
        off={"bid_rule": "free", "board": "0"},
    ),
    KnownRule(
        name="Whiz",
        also_called=("Whizz", "Wiz"),
        meaning="Bid the number of spades you hold, or Nil",
        on={"bid_rule": "whiz"},
        off={"bid_rule": "free"},
    ),
    KnownRule(
        name="Mirrors",
        meaning="Bid the number of spades you hold",
        on={"bid_rule": "mirrors"},
        off={"bid_rule": "free"},
    ),
    KnownRule(
        name="Cutthroat",
        also_called=("Solo", "No partners"),
        meaning="Everyone plays alone",
        on={"teams": "solo"},
        off={"teams": "pairs"},
    ),
)


def rules_behind(setting: str) -> list[KnownRule]:
    """Returns the known rules that touch this setting."""
    return [rule for rule in KNOWN_RULES if setting in rule.off]

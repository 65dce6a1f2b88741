"""The house rules. Each is declared once, as a field of `Rules`, with its question and its rule card sentence.

The rules editor, records, the store, the rule card and docs/settings.md are all made from these declarations.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, TypeVar

from scorekeeper.engine.cards import Card, Deck, card_name, deck_of
from scorekeeper.engine.errors import RuleError, ScorekeeperError
from scorekeeper.engine.typed import LARGEST_NUMBER, tidy
from scorekeeper.engine.words import count, figure, listing

from .prices import Offence, PenaltyKind, Price
from .setting_types import BidRule, Cards, Number, OneOf, Points, Prices, SettingType, TeamShape, Tricks, YesNo
from .topics import HEADINGS, Topic

POINTS_A_TRICK = 10
POINTS_A_BLIND_TRICK = 20
BIG_BID = 10
_TWO_PLAYER_TRICKS = 13
_NUMBER_OR_OFF = Number(may_be_off=True)
_POINTS_OR_OFF = Points(may_be_off=True)
_LIMIT = Number(least=1, may_be_off=True)
_THREE_TRICKS = Price(PenaltyKind.GIVE, 3)
_CARDS_TO_PASS = Number(most=3)

_EACH_BIDS_IN_THE_OPEN = {"bidding": "individual", "blind_min": None, "nil_waives_board": False}
_THE_CARDS_MAKE_THE_BID = _EACH_BIDS_IN_THE_OPEN | {"board": 0, "blind_nil": None}
_OVERRULED: dict[BidRule, dict[str, Any]] = {
    BidRule.FREE: {},
    BidRule.SUICIDE: _EACH_BIDS_IN_THE_OPEN,
    BidRule.WHIZ: _THE_CARDS_MAKE_THE_BID,
    BidRule.MIRRORS: _THE_CARDS_MAKE_THE_BID,
}
"""The settings that a way of bidding leaves no choice about, with the value that each then has."""

_T = TypeVar("_T")
Sentence = Callable[["Rules", int], str]
"""Takes the rules and the number of players. Returns a sentence, or "" if there is nothing to say."""


@dataclass(frozen=True)
class Setting:
    """The declaration of one house rule."""

    type: SettingType
    topic: Topic
    question: str
    """What the rules editor asks, with `help` under it."""
    help: str
    applies: Callable[["Rules"], bool]
    """Whether the setting has any effect beside the others. One that has none is accepted, but not asked or said."""
    sentence: Sentence
    """Writes its line on the rule card. Settings may share one function, and the line is then printed once."""
    place: int
    """Within a topic, sentences go by this, and then in the order declared."""
    common: bool
    """Whether tables differ on it often enough for the editor to ask it first."""
    name: str = ""

    def read(self, text: str) -> Any:
        """Returns the value that the text spells, or raises a RuleError that names the setting."""
        try:
            return self.type.read(tidy(text))
        except ScorekeeperError as error:
            raise RuleError(f"{self.name}: {error}", self.name) from None

    def matters(self, rules: "Rules") -> bool:
        """Whether it applies beside the other rules, and is not overruled."""
        return self.name not in _OVERRULED[rules.in_force.bid_rule] and self.applies(rules.in_force)

    def text(self, rules: "Rules") -> str:
        """Returns its value in these rules, as a record writes it."""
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
    """Declares a field of `Rules`. `Setting` explains the arguments.

    Games stored without the field get its default, so a released default must never change.
    """
    declared = Setting(type, topic, question, help, applies, sentence, place, common)
    return field(default=default, metadata={"setting": declared})


def settings_of(rules: type["Rules"]) -> dict[str, Setting]:
    """Returns the declaration of each field, by name."""
    if bare := [each.name for each in fields(rules) if "setting" not in each.metadata]:
        raise TypeError(f"Declare {', '.join(bare)} with setting(), or it would never be stored.")
    return {each.name: replace(each.metadata["setting"], name=each.name) for each in fields(rules)}


# The sentences that several settings share, or that are too long for a lambda.


def _say_seating(rules: "Rules", players: int) -> str:
    teams = {
        TeamShape.SOLO: "each playing alone (cutthroat)",
        TeamShape.PAIRS: "with partners across from each other",
        TeamShape.TRIOS: "in two teams of three, in alternate seats",
    }
    packs = "two decks" if rules.decks == 2 else "one deck"
    tricks = rules.tricks_in_a_hand(players)
    spare = rules.deck.size - tricks * players
    seats = f"{players} players, {teams[rules.teams]}, with {packs}. A hand has {count(tricks, 'trick')}."
    if not spare:
        return seats
    if spare == 1:
        return f"{seats} 1 card is left over, and stays out of play."
    return f"{seats} {spare} cards are left over, and stay out of play."


def _say_top_trumps(rules: "Rules", players: int) -> str:
    order = ", ".join(map(card_name, rules.top_trumps))
    return f"These beat the ace of spades, highest first: {order}. They count as spades." if order else ""


def _say_first_lead(rules: "Rules", players: int) -> str:
    return {
        "dealers_left": "The player on the dealer's left leads first.",
        "lowest_club": "Whoever holds the lowest club leads it to the first trick.",
        "all_clubs": "Everybody plays their lowest club to the first trick, and the highest club wins it. "
        "A player with none discards, and a spade there neither wins nor breaks spades.",
    }[rules.first_lead]


def _say_bid_rule(rules: "Rules", players: int) -> str:
    spades = "the number of spades that they hold"
    if rules.top_trumps:
        spades += ", counting every card that beats the ace"
    has_nil = rules.nil is not None
    return {
        BidRule.FREE: "",
        BidRule.SUICIDE: "Suicide: one partner on each team must bid Nil, and only one.",
        BidRule.WHIZ: f"Whiz: each player bids {'either Nil or ' if has_nil else ''}exactly {spades}.",
        BidRule.MIRRORS: f"Mirrors: each player bids exactly {spades}.{' No spades is Nil.' if has_nil else ''}",
    }[rules.bid_rule]


def _say_board(rules: "Rules", players: int) -> str:
    if not rules.board:
        return ""
    if rules.bid_rule == BidRule.SUICIDE and rules.teams == TeamShape.PAIRS:
        return f"The board is {rules.board}: the Nil bidder's partner may not bid lower."
    lower = "bid but Nil" if rules.has_nil and not rules.has_partners else "team's bid"
    return f"The board is {rules.board}: no {lower} may be lower."


def _say_total_bid(rules: "Rules", players: int) -> str:
    bounds = (("at least", rules.least_total_bid), ("at most", rules.most_total_bid))
    limits = [f"{side} {total}" for side, total in bounds if total is not None]
    if not rules.even_bids:
        limits.append(f"a number other than {rules.tricks_in_a_hand(players)}")
    return f"All the bids together must add up to {listing(limits)}, or the hand may be thrown in." if limits else ""


def _say_first_hand(rules: "Rules", players: int) -> str:
    if not rules.first_hand_bids_itself:
        return ""
    under = " A team under the board is set." if rules.board else ""
    return f"The first hand bids itself: each team scores the tricks taken, with no bags.{under}"


def _say_blind_bid(rules: "Rules", players: int) -> str:
    if rules.blind_min is None:
        return ""
    values = f"scores {POINTS_A_BLIND_TRICK} a trick bid if made, and costs {rules.blind_set} a trick bid if set"
    return f"A team may bid {rules.blind_min} or more before looking. That {values}."


def _say_nil(rules: "Rules", players: int) -> str:
    if rules.nil is None:
        return "There is no ordinary Nil." if rules.has_nil else "There is no Nil."
    return f"Nil wins {rules.nil} if the bidder takes no tricks, and loses {rules.nil} otherwise."


def _say_passing(rules: "Rules", players: int) -> str:
    exchanges = []
    if rules.nil is not None and rules.nil_pass:
        exchanges.append(f"{count(rules.nil_pass, 'card')} on a Nil")
    if rules.blind_nil is not None and rules.blind_nil_pass:
        exchanges.append(f"{count(rules.blind_nil_pass, 'card')} on a blind Nil")
    if not exchanges:
        return ""
    how = "The bidder passes first, face down, and gets as many back. A team with two Nils passes none."
    return f"Once all the bids are in, partners trade {listing(exchanges)}. {how}"


def _say_double_nil(rules: "Rules", players: int) -> str:
    if rules.bid_rule == BidRule.SUICIDE:
        return "Two partners may not both bid Nil."
    return {
        "doubled": "If a whole team bids Nil and every one is made, the bonus is doubled.",
        "separate": "If partners bid Nil together, each is scored by itself.",
        "off": "Only one player on a team may bid Nil.",
    }[rules.double_nil]


def _say_double_blind_nil(rules: "Rules", players: int) -> str:
    if rules.bid_rule == BidRule.SUICIDE:
        return _say_double_nil(rules, players)
    return "If a whole team makes blind Nil, it wins the game on the spot." if rules.double_blind_nil_wins else ""


def _say_failed_nil_tricks(rules: "Rules", players: int) -> str:
    if rules.has_partners:
        return {
            "help": "A failed Nil's tricks count toward the team's bid like any others.",
            "bags": "A failed Nil's tricks do not help the team's bid, and each is a bag.",
            "ignored": "A failed Nil's tricks count for nothing: not for the bid, and not as bags.",
        }[rules.failed_nil_tricks]
    # A lone Nil has a contract of 0. Tricks that count toward it are all bags, unless it is set.
    are_bags = rules.failed_nil_tricks == "bags" or (rules.failed_nil_tricks == "help" and not rules.nil_together)
    return "Each trick that a failed Nil takes is a bag." if are_bags else "A failed Nil's tricks are not bags."


def _say_nil_together(rules: "Rules", players: int) -> str:
    if not rules.nil_together:
        return ""
    if not rules.has_partners:
        return "A failed Nil also counts as a set."
    return "If a Nil fails or its team is set, that team loses its bid and every Nil together."


def _say_boston(rules: "Rules", players: int) -> str:
    rewards = [] if rules.boston_points is None else [f"scores {rules.boston_points}"]
    if rules.boston_wins:
        rewards.append("wins the game")
    how = "bidding and taking every trick" if rules.boston_needs_bid else "taking every trick, bid or not"
    return f"A Boston, {how}, {listing(rewards)}." if rewards else ""


def _say_bag(rules: "Rules", players: int) -> str:
    worth = f"{'costs' if rules.bag_points < 0 else 'scores'} {count(abs(rules.bag_points), 'point')}"
    return f"Each trick over the bid is a bag, and {worth if rules.bag_points else 'scores nothing'}."


def _say_bag_penalty(rules: "Rules", players: int) -> str:
    if rules.bag_limit is None:
        return "There is no penalty for collecting bags."
    then = "Extra bags carry over." if rules.bags_carry else "The count then goes back to 0."
    return f"Reaching {count(rules.bag_limit, 'bag')} costs {rules.bag_penalty}. {then}"


def _say_price_of(offence: Offence) -> Sentence:
    def sentence(rules: "Rules", players: int) -> str:
        price = rules.price(offence)
        alike = [other for other in rules.offences if rules.price(other) == price]
        names = [other.label if other == Offence.TABLE_TALK else f"a {other.label}" for other in alike]
        return f"{listing(names, 'or').capitalize()} {price.effect(players // rules.teams.size)}."

    return sentence


def _say_second_renege(rules: "Rules", players: int) -> str:
    price = rules.second_renege
    return f"A team's second or later renege {price.effect(players // rules.teams.size)} instead." if price else ""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One value for every setting. The defaults are the standard game; None means "off"."""

    teams: TeamShape = setting(
        TeamShape.PAIRS,
        OneOf(
            {
                TeamShape.PAIRS: "Partners",
                TeamShape.SOLO: "Everyone alone (cutthroat)",
                TeamShape.TRIOS: "Two teams of three",
            }
        ),
        Topic.DECK,
        "Who plays together?",
        "Partners need four or six players.",
        sentence=_say_seating,
    )
    decks: int = setting(
        1,
        OneOf({1: "One deck", 2: "Two decks"}),
        Topic.DECK,
        "How many decks?",
        "If two cards are the same, the one played later wins.",
        sentence=lambda rules, _: "If two cards are the same, the one played later wins." if rules.decks == 2 else "",
        place=2,
    )
    top_trumps: tuple[Card, ...] = setting(
        (),
        Cards(
            {
                "BJ LJ": "The jokers",
                "BJ LJ 2S": "Jokers, 2 of spades",
                "BJ LJ 2D 2S": "Jokers, 2 of diamonds, 2 of spades",
            }
        ),
        Topic.DECK,
        "Which cards beat the ace of spades?",
        "Highest first. BJ and LJ are the big and little jokers; 2D is the 2 of diamonds.",
        sentence=_say_top_trumps,
        place=1,
        common=True,
    )
    removed: tuple[Card, ...] = setting(
        (),
        Cards({"2C 2H": "2 of clubs, 2 of hearts", "2D 2H": "The red twos", "2C": "2 of clubs"}),
        Topic.DECK,
        "Which cards are taken out?",
        "They come out of each deck. Two jokers usually replace two twos.",
        sentence=lambda rules, _: f"Take out the {listing([*map(card_name, rules.removed)])}." if rules.removed else "",
        common=True,
    )
    first_lead: str = setting(
        "dealers_left",
        OneOf(
            {
                "dealers_left": "The dealer's left leads",
                "lowest_club": "The lowest club is led",
                "all_clubs": "Everybody plays their lowest club",
            }
        ),
        Topic.LEAD,
        "How does the first trick start?",
        sentence=_say_first_lead,
    )
    spade_lead: str = setting(
        "after_any_spade",
        OneOf(
            {
                "after_any_spade": "Once any spade has been played",
                "after_cut": "Once a spade has cut another suit",
                "anytime": "At any time",
            }
        ),
        Topic.LEAD,
        "When can you lead spades?",
        sentence=lambda rules, _: {
            "after_any_spade": "Spades may not be led until they are broken, unless the leader holds nothing else. "
            "Any spade played breaks them.",
            "after_cut": "Spades may not be led until they are broken, unless the leader holds nothing else. "
            "They are broken once one has cut another suit.",
            "anytime": "Spades may be led at any time, broken or not.",
        }[rules.spade_lead],
    )

    bid_rule: BidRule = setting(
        BidRule.FREE,
        OneOf(
            {
                BidRule.FREE: "Whatever they like",
                BidRule.SUICIDE: "Suicide: one partner must bid Nil",
                BidRule.WHIZ: "Whiz: their spades, or Nil",
                BidRule.MIRRORS: "Mirrors: their spades",
            }
        ),
        Topic.BIDDING,
        "What can players bid?",
        sentence=_say_bid_rule,
    )
    bidding: str = setting(
        "individual",
        OneOf({"individual": "Each player bids", "team": "Partners agree on one bid"}),
        Topic.BIDDING,
        "Who bids?",
        applies=lambda rules: rules.has_partners,
        sentence=lambda rules, _: {
            "individual": "Each player bids once, starting on the dealer's left. Partners' bids add up.",
            "team": "Partners agree on one bid. The team on the dealer's left bids first.",
        }[rules.bidding],
        common=True,
    )
    board: int = setting(
        0,
        Tricks(noun="A board"),
        Topic.BIDDING,
        "What is board?",
        "The least a team can bid. 0 means no minimum.",
        sentence=_say_board,
        common=True,
    )
    nil_waives_board: bool = setting(
        False,
        YesNo(),
        Topic.BIDDING,
        "Can a team with a Nil bid under board?",
        applies=lambda rules: rules.has_nil and rules.has_partners and rules.board > 0,
        sentence=lambda rules, _: "A team with a Nil has no board." if rules.nil_waives_board else "",
    )
    least_total_bid: int | None = setting(
        None, _NUMBER_OR_OFF, Topic.BIDDING, "What is the lowest total for all the bids?", sentence=_say_total_bid
    )
    most_total_bid: int | None = setting(
        None, _NUMBER_OR_OFF, Topic.BIDDING, "What is the highest total for all the bids?", sentence=_say_total_bid
    )
    even_bids: bool = setting(
        True, YesNo(), Topic.BIDDING, "Can the bids add up to exactly the tricks in a hand?", sentence=_say_total_bid
    )
    first_hand_bids_itself: bool = setting(
        False,
        YesNo(),
        Topic.BIDDING,
        "Does the first hand bid itself?",
        "Nobody bids, and each team scores what it takes.",
        sentence=_say_first_hand,
    )
    blind_min: int | None = setting(
        None,
        Tricks(noun="A lowest blind bid", may_be_off=True),
        Topic.BLIND,
        "What is the lowest blind bid?",
        "A bid made before you look at your cards.",
        sentence=_say_blind_bid,
    )
    blind_set: int = setting(
        20,
        Points(),
        Topic.BLIND,
        "What does a missed blind bid cost for each trick bid?",
        applies=lambda rules: rules.blind_min is not None,
        sentence=_say_blind_bid,
    )
    blind_deficit: int = setting(
        0,
        Number(),
        Topic.BLIND,
        "How far behind must a team be to bid blind?",
        "Blind Nil too. 0 means at any score.",
        applies=lambda rules: rules.blind_min is not None or rules.blind_nil is not None,
        sentence=lambda rules, _: (
            f"To bid blind, a team must be {rules.blind_deficit} or more behind the leader."
            if rules.blind_deficit
            else ""
        ),
    )

    nil: int | None = setting(
        100, _POINTS_OR_OFF, Topic.NIL, "What is Nil worth?", "A bid to take no tricks.", sentence=_say_nil, common=True
    )
    blind_nil: int | None = setting(
        200,
        _POINTS_OR_OFF,
        Topic.NIL,
        "What is blind Nil worth?",
        "Nil, bid before looking.",
        sentence=lambda rules, _: (
            "" if rules.blind_nil is None else f"Blind Nil, bid before looking, wins or loses {rules.blind_nil}."
        ),
    )
    nil_pass: int = setting(
        0,
        _CARDS_TO_PASS,
        Topic.NIL,
        "How many cards do partners pass on a Nil?",
        "Each gives the other this many, up to 3.",
        applies=lambda rules: rules.has_partners and rules.nil is not None,
        sentence=_say_passing,
    )
    blind_nil_pass: int = setting(
        0,
        _CARDS_TO_PASS,
        Topic.NIL,
        "How many cards do partners pass on a blind Nil?",
        "Each gives the other this many, up to 3.",
        applies=lambda rules: rules.has_partners and rules.blind_nil is not None,
        sentence=_say_passing,
    )
    double_nil: str = setting(
        "doubled",
        OneOf(
            {
                "doubled": "It pays double if all make it",
                "separate": "Each Nil scores by itself",
                "off": "Not allowed: one Nil per team",
            }
        ),
        Topic.DOUBLE_NIL,
        "What if partners both bid Nil?",
        applies=lambda rules: rules.has_nil and rules.has_partners,
        sentence=_say_double_nil,
    )
    double_blind_nil_wins: bool = setting(
        True,
        YesNo(),
        Topic.DOUBLE_NIL,
        "Does a double blind Nil win the game?",
        applies=lambda rules: rules.has_partners and rules.blind_nil is not None and rules.double_nil != "off",
        sentence=_say_double_blind_nil,
    )
    failed_nil_tricks: str = setting(
        "help",
        OneOf({"help": "They count for the team", "bags": "They are bags", "ignored": "They are ignored"}),
        Topic.NIL,
        "What happens to a failed Nil's tricks?",
        applies=lambda rules: rules.has_nil,
        sentence=_say_failed_nil_tricks,
    )
    nil_together: bool = setting(
        False,
        YesNo(),
        Topic.NIL,
        "Does a team have to make both its Nil and its bid to score either?",
        applies=lambda rules: rules.has_nil,
        sentence=_say_nil_together,
    )

    set_scoring: str = setting(
        "bid",
        OneOf({"bid": "10 for each trick bid", "short": "10 for each trick missed", "zero": "Nothing"}),
        Topic.SET,
        "What does getting set cost?",
        sentence=lambda rules, _: {
            "bid": f"A team that falls short is set, and loses {POINTS_A_TRICK} for each trick bid.",
            "short": f"A team that falls short is set, and loses {POINTS_A_TRICK} for each trick missed.",
            "zero": "A team that falls short is set, and scores nothing for its bid.",
        }[rules.set_scoring],
    )
    ten_made: int | None = setting(
        None,
        _POINTS_OR_OFF,
        Topic.TEN,
        "What does making a bid of 10 or more score?",
        "200 makes it 10 for 200.",
        sentence=lambda rules, _: (
            ""
            if rules.ten_made is None
            else f"{BIG_BID} for {rules.ten_made}: a bid of {BIG_BID} or more scores {rules.ten_made} if made."
        ),
    )
    ten_set: int | None = setting(
        None,
        _POINTS_OR_OFF,
        Topic.TEN,
        "What does missing a bid of 10 or more cost?",
        "If this is off, it costs the same as any other set.",
        sentence=lambda rules, _: (
            "" if rules.ten_set is None else f"A bid of {BIG_BID} or more costs {rules.ten_set} if set."
        ),
    )
    boston_points: int | None = setting(
        None, _POINTS_OR_OFF, Topic.BOSTON, "What is a Boston worth?", "Taking every trick.", sentence=_say_boston
    )
    boston_wins: bool = setting(False, YesNo(), Topic.BOSTON, "Does a Boston win the game?", sentence=_say_boston)
    boston_needs_bid: bool = setting(
        True,
        YesNo(),
        Topic.BOSTON,
        "Do you have to bid a Boston?",
        applies=lambda rules: rules.boston_wins or rules.boston_points is not None,
        sentence=_say_boston,
    )

    bag_points: int = setting(
        1,
        Points(least=-LARGEST_NUMBER),
        Topic.BAGS,
        "What does each bag score?",
        "A bag is a trick over the bid. It can be 0, or negative.",
        sentence=_say_bag,
    )
    bag_limit: int | None = setting(
        10, _LIMIT, Topic.BAG_PENALTY, "How many bags bring a penalty?", sentence=_say_bag_penalty, common=True
    )
    bag_penalty: int = setting(
        100,
        Points(),
        Topic.BAG_PENALTY,
        "How many points does that penalty cost?",
        applies=lambda rules: rules.bag_limit is not None,
        sentence=_say_bag_penalty,
    )
    bags_carry: bool = setting(
        True,
        YesNo(),
        Topic.BAG_PENALTY,
        "Do extra bags carry over after the penalty?",
        "If not, the count goes back to 0.",
        applies=lambda rules: rules.bag_limit is not None,
        sentence=_say_bag_penalty,
    )

    target: int | None = setting(
        500,
        _LIMIT,
        Topic.END,
        "What score wins?",
        sentence=lambda rules, _: (
            f"The game ends when a team reaches {rules.target}, and the highest score wins." if rules.target else ""
        ),
        place=-1,
        common=True,
    )
    floor: int | None = setting(
        -200,
        Number(-LARGEST_NUMBER, -1, may_be_off=True),
        Topic.END,
        "What score loses?",
        "Below zero: 200 means −200.",
        sentence=lambda rules, _: f"A team that falls to {figure(rules.floor)} loses." if rules.floor else "",
    )
    hands: int | None = setting(
        None,
        _LIMIT,
        Topic.END,
        "After how many hands does the game stop?",
        sentence=lambda rules, _: (
            f"The game ends after {count(rules.hands, 'hand')}, and the highest score wins." if rules.hands else ""
        ),
        place=-1,
    )
    sets_to_lose: int | None = setting(
        None,
        _LIMIT,
        Topic.END,
        "How many sets lose the game?",
        sentence=lambda rules, _: (
            f"A team that is set {count(rules.sets_to_lose, 'time')} loses, even when ahead."
            if rules.sets_to_lose
            else ""
        ),
    )
    sets_in_a_row_to_lose: int | None = setting(
        None,
        _LIMIT,
        Topic.END,
        "How many sets in a row lose the game?",
        sentence=lambda rules, _: (
            f"A team set {count(rules.sets_in_a_row_to_lose, 'time')} in a row loses."
            if rules.sets_in_a_row_to_lose
            else ""
        ),
    )
    first_hand_minimum: int | None = setting(
        None,
        Tricks(noun="A first-hand minimum", may_be_off=True),
        Topic.END,
        "How many tricks must a team take in the first hand?",
        "With fewer, it loses on the spot.",
        sentence=lambda rules, _: (
            ""
            if rules.first_hand_minimum is None
            else f"A team that takes fewer than {count(rules.first_hand_minimum, 'trick')} in the first hand loses."
        ),
    )

    renege: Price = setting(
        _THREE_TRICKS,
        Prices(),
        Topic.PENALTY,
        "What does a renege cost?",
        "Not following suit when you could.",
        sentence=_say_price_of(Offence.RENEGE),
    )
    second_renege: Price | None = setting(
        None,
        Prices(when_off="The same as the first"),
        Topic.PENALTY,
        "What does a team's second renege cost?",
        "And any later one in the same game.",
        sentence=_say_second_renege,
        place=1,
    )
    false_call: Price = setting(
        _THREE_TRICKS,
        Prices(),
        Topic.PENALTY,
        "What does a false call cost?",
        "Calling a renege when there wasn't one.",
        sentence=_say_price_of(Offence.FALSE_CALL),
    )
    table_talk: Price = setting(
        _THREE_TRICKS,
        Prices(),
        Topic.PENALTY,
        "What does table talk cost?",
        "Telling a partner about your cards.",
        sentence=_say_price_of(Offence.TABLE_TALK),
    )
    false_bid: Price = setting(
        _THREE_TRICKS,
        Prices(),
        Topic.PENALTY,
        "What does a false bid cost?",
        "Bidding a number that isn't how many spades you hold.",
        applies=lambda rules: rules.bid_rule.counts_spades,
        sentence=_say_price_of(Offence.FALSE_BID),
    )

    @cached_property
    def in_force(self) -> "Rules":
        """The rules as they are played: in Whiz, say, there is no blind Nil, whatever `blind_nil` says.

        Suicide is not played without partners or without Nil.
        What the table chose is kept, so that it is back when they change the way of bidding again.
        """
        if self.bid_rule == BidRule.SUICIDE and (self.nil is None or not self.has_partners):
            return replace(self, bid_rule=BidRule.FREE)
        overruled = _OVERRULED[self.bid_rule]
        return replace(self, **overruled) if overruled else self

    @property
    def deck(self) -> Deck:
        return deck_of(self.decks, self.top_trumps, self.removed)

    def tricks_in_a_hand(self, players: int) -> int:
        return _TWO_PLAYER_TRICKS if players == 2 else self.deck.size // players

    @property
    def has_partners(self) -> bool:
        return self.teams != TeamShape.SOLO

    @property
    def partners_bid_together(self) -> bool:
        return self.has_partners and self.in_force.bidding == "team"

    @property
    def has_nil(self) -> bool:
        """Whether Nil or blind Nil may be bid."""
        return self.nil is not None or self.in_force.blind_nil is not None

    @property
    def offences(self) -> list[Offence]:
        """Those that a player can commit under these rules."""
        return [offence for offence in Offence if SETTINGS[offence].matters(self)]

    def agree_with(self, other: "Rules") -> bool:
        """Whether the two are the same, apart from who plays together."""
        return replace(self, teams=other.teams) == other

    def price(self, offence: Offence, earlier_reneges: int = 0) -> Price:
        if offence == Offence.RENEGE and earlier_reneges and self.second_renege:
            return self.second_renege
        price: Price = getattr(self, offence)
        return price


SETTINGS = settings_of(Rules)
GROUPS = {heading: [each for each in SETTINGS.values() if each.topic in topics] for heading, topics in HEADINGS.items()}
"""The settings under each heading of the rules editor."""

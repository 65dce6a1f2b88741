"""Decides whether Nil is a better bid than a number."""

from collections.abc import Mapping

from scorekeeper.engine.cards import SPADES, card_name
from scorekeeper.engine.rules.bids import WITH_PARTNER
from scorekeeper.engine.rules.points import POINTS_A_TRICK
from scorekeeper.engine.words import listing

from .holding import Holding
from .nil_odds import nil_chance, nil_dangers
from .situation import Standpoint

# Points that a partner gives up, on average, by covering a Nil instead of playing for the contract.
_COST_OF_COVER = 15
# The odds come from a simulated partner who never forgets to cover, so break-even is not enough.
_SAFETY_MARGIN = 0.15
_CHANCE_WITHOUT_COVER = 0.97
_WORTH_A_MENTION = 0.3


def weigh_nil(holdings: Mapping[str, Holding], bid: int, standpoint: Standpoint) -> tuple[bool, list[str]]:
    """Whether to bid Nil instead of `bid`, and why."""
    value, trumps = standpoint.rules.nil, holdings[SPADES]
    if not value:
        return False, []
    if trumps.places[:1] == (0,):
        return False, [f"Nil is out: the {card_name(trumps.cards[0])} is the top trump and must win a trick."]
    chance = nil_chance(holdings)
    if chance < _WORTH_A_MENTION:
        return False, ["Nil is out: this hand is too likely to take a trick."]
    if obstacle := _obstacle(standpoint):
        return False, [f"Nil is out: {obstacle}."]

    # Nil pays when chance * value - (1 - chance) * value beats what it gives up.
    usual = 0.5 + (POINTS_A_TRICK * bid + _COST_OF_COVER) / (2 * value) + _SAFETY_MARGIN
    needed, why = _chance_needed(usual, bid, standpoint)
    is_nil = chance >= needed
    odds = f"such a hand makes it in about {min(95, 5 * round(20 * chance))}% of simulated deals"
    reasons = [f"Nil is worth the risk: {odds}." if is_nil else f"Nil is not safe enough here: {odds}."]
    if dangers := [f"the {card_name(card)}" for card in nil_dangers(holdings)[:2]]:
        reasons.append(f"The main danger to a Nil is from {listing(dangers)}.")
    if is_nil != (chance >= usual):
        reasons.append(why)
    return is_nil, reasons


def _obstacle(standpoint: Standpoint) -> str | None:
    if standpoint.partner_bid == WITH_PARTNER:
        return "your partner left the team's bid to you"
    if standpoint.partner_is_nil:
        return "these rules allow one Nil a team" if standpoint.rules.double_nil == "off" else None
    if standpoint.partner_bid and standpoint.partner_tricks < standpoint.board_beside_nil:
        return f"your partner's bid alone is under the board of {standpoint.rules.board}"
    return None


def _chance_needed(usual: float, bid: int, standpoint: Standpoint) -> tuple[float, str]:
    if standpoint.partner_is_nil:
        return max(usual, _CHANCE_WITHOUT_COVER), "Your partner bid Nil too, so nobody would cover yours."
    if standpoint.wins_with(bid):
        return 1.0, "At this score an ordinary bid can win the game, so there is no need for Nil."
    if standpoint.needs_a_gamble(bid):
        return usual - _SAFETY_MARGIN, "Your team is behind on the score and needs the points."
    if standpoint.partner_bid is None and standpoint.board_beside_nil > standpoint.table.tricks / 4:
        return usual + 0.05, f"Your partner would have to make the board of {standpoint.rules.board} alone."
    if standpoint.partner_tricks == 1:
        return usual + 0.1, "Your partner bid only 1 and has few high cards to cover you with."
    if standpoint.partner_tricks >= 5:
        return (
            usual - 0.05,
            f"Your partner bid {standpoint.partner_tricks} and has high cards to cover you with.",
        )
    return usual, ""

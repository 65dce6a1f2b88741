"""How likely a hand is to make Nil, with a partner who covers and opponents who attack."""

import math
from collections.abc import Iterable, Iterator, Mapping

from scorekeeper.engine.cards import SPADES, Card

from .holding import Holding
from .weights import NIL_LOG_ODDS

# A longer holding outlasts the other players' trumps too often to be worth weighing.
_MOST_TRUMPS = 3
_CARDS_THAT_MATTER = 4
_REAL_HARM = -0.5
_HOPELESS_TRUMPS = -4.0
_A_TRUMP_TOO_MANY = -1.0
_A_SURE_TRUMP = -6.0
_ALL_BUT_SURE = 0.99

# The rest were measured on Hard's games of Suicide. A tuple has a figure for each number of cards passed.
_LOG_ODDS_OF_A_PLAIN_HAND = (1.25, 2.25, 2.7, 3.2)
_FAILURES_LEFT = (1.0, 0.42, 0.17, 0.09)
_TRUST_IN_SAFETY = 0.5
_LOG_ODDS_OF_A_TRICK_OF_COVER = 0.25
_LOG_ODDS_OF_AN_UNSEEN_HAND = -0.7
# The stronger one hand is, the fewer high cards are left for its partner, so this is more than the cover alone.
_LOG_ODDS_OF_A_TRICK_OPPOSITE = 0.38

Factor = tuple[Card | None, str]
"""A card, or None for a feature of the hand, and the key to its fitted weight."""


def is_nil_conceivable(holdings: Mapping[str, Holding]) -> bool:
    trumps = holdings[SPADES]
    return not trumps.sure_tricks and len(trumps.cards) <= _MOST_TRUMPS


def trump_factors(holdings: Mapping[str, Holding], partner: int | None) -> list[Factor]:
    trumps = holdings[SPADES]
    factors = [(None, "any trumps" if trumps.cards else "no trumps"), *_card_factors(trumps, "trump")]
    return _with_cover(factors, "trumps", partner) if trumps.cards else factors


def side_factors(holdings: Mapping[str, Holding], partner: int | None) -> list[Factor]:
    factors: list[Factor] = [(None, "any side suits")]
    for holding in holdings.values():
        if holding.suit != SPADES and holding.suit_size:
            factors += _side_suit_factors(holding)
    return _with_cover(factors, "side suits", partner)


def _side_suit_factors(holding: Holding) -> list[Factor]:
    factors = list(_card_factors(holding, "side"))
    if len(holding.cards) <= 2:
        factors.append((None, f"{len(holding.cards)} in suit"))
    return factors


def _with_cover(factors: list[Factor], name: str, partner: int | None) -> list[Factor]:
    """A strong partner helps the whole hand. With no cover at all, each card counts differently."""
    if partner is None:
        return factors + [(card, f"alone, {kind}") for card, kind in factors]
    return [*factors, (None, f"{name} beside a bid of {min(max(partner, 2), 6)}")]


def _card_factors(holding: Holding, name: str) -> Iterator[Factor]:
    """A card is as safe as its rank, on a scale of 13, and the lower cards that can be played before it."""
    for lower in range(min(len(holding.cards), _CARDS_THAT_MATTER)):
        rank = round(12 * holding.places[-1 - lower] / max(1, holding.suit_size - 1)) + 1
        yield holding.cards[-1 - lower], f"{name} {rank} over {lower}"


def nil_chance(holdings: Mapping[str, Holding], partner: int | None) -> float:
    """`partner` is the partner's likely bid, or None for a Nil.

    Trumps and side suits must each get through: safe side suits cannot make up for a high trump.
    """
    if not is_nil_conceivable(holdings):
        return 0.0
    if not holdings[SPADES].cards and all(holding.is_all_lowest for holding in holdings.values()):
        return _ALL_BUT_SURE
    return round(_chance(trump_factors(holdings, partner)) * _chance(side_factors(holdings, partner)), 4)


def kept_hand_chance(kept: Mapping[str, Holding], passed: int, cover: float) -> float:
    """For a hand of any strength, once it has passed so many cards. `cover` is the partner's tricks above average."""
    if kept[SPADES].sure_tricks:
        return 0.0
    safety = math.fsum(map(safety_after_passing, kept.values()))
    log_odds = _LOG_ODDS_OF_A_PLAIN_HAND[passed] + _TRUST_IN_SAFETY * safety + _LOG_ODDS_OF_A_TRICK_OF_COVER * cover
    return round(_from_log_odds(log_odds), 4)


def unchosen_nil_chance(cover: float) -> float:
    """For an unseen hand that is forced into Nil. `cover` is its partner's tricks above average."""
    return round(_from_log_odds(_LOG_ODDS_OF_AN_UNSEEN_HAND + _LOG_ODDS_OF_A_TRICK_OPPOSITE * cover), 4)


def chance_after_passing(chance: float, passed: int) -> float:
    """For an unseen hand that would have this chance as it was dealt."""
    return 1 - (1 - chance) * _FAILURES_LEFT[passed] if passed else chance


def _chance(factors: list[Factor]) -> float:
    return _from_log_odds(_log_odds(factors))


def _from_log_odds(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _log_odds(factors: Iterable[Factor]) -> float:
    return math.fsum(NIL_LOG_ODDS.get(kind, 0.0) for _, kind in factors)


def nil_safety(holding: Holding) -> float:
    """What one suit adds to the log-odds of a Nil. A hand's four suits add up to a rough measure of the whole."""
    if holding.suit != SPADES:
        return _log_odds(_side_suit_factors(holding))
    if holding.sure_tricks or len(holding.cards) > _MOST_TRUMPS:
        return _HOPELESS_TRUMPS
    # Safe trumps cannot make up for a dangerous side suit.
    return min(0.0, _log_odds(_card_factors(holding, "trump")))


def safety_after_passing(holding: Holding) -> float:
    """Like `nil_safety`, but it tells bad trumps from worse, since a Nil that was forced may hold any."""
    safety = nil_safety(holding)
    if holding.suit != SPADES:
        return safety
    too_many = max(0, len(holding.cards) - _MOST_TRUMPS)
    return safety + _A_TRUMP_TOO_MANY * too_many + _A_SURE_TRUMP * holding.sure_tricks


def nil_dangers(holdings: Mapping[str, Holding]) -> list[Card]:
    """The highest card of each suit that does a Nil real harm. The worst suit comes first."""
    dangers = []
    for holding in holdings.values():
        factors = _card_factors(holding, "trump" if holding.suit == SPADES else "side")
        harms = [harm for _, kind in factors if (harm := NIL_LOG_ODDS.get(kind, 0.0)) < _REAL_HARM]
        if harms:
            dangers.append((min(harms), holding.cards[0]))
    return [card for _, card in sorted(dangers)]

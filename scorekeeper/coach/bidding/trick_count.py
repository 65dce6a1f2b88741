"""Counts a hand's tricks card by card, and puts that count into words."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.coach.view import SEATS
from scorekeeper.engine.cards import SPADES, SUIT_NAMES, Card, Deck, card_name
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.words import count

from .holding import Holding, holdings_of
from .weights import TRICK_VALUES

SURE = "sure trump"
_TRUMP_HONOURS = 5
SIDE_HONOURS = 4
_SAMPLE_HANDS = 300
_VERDICTS = (
    (0.8, "nearly sure"),
    (0.6, "likely"),
    (0.4, "about 50-50"),
    (0.2, "a small chance"),
    (0.0, "a slim chance"),
)
_WORTH_A_LINE = 0.1
_FROM_LENGTH = 0.4


@dataclass(frozen=True)
class Asset:
    """A card, or without one the shortness of a suit. Its kind is the key to its fitted value."""

    suit: str
    card: Card | None
    kind: str


def assets_of(holdings: Mapping[str, Holding]) -> list[Asset]:
    spare = spare_trumps(holdings[SPADES])
    return [asset for holding in holdings.values() for asset in _suit_assets(holding, spare)]


def spare_trumps(trumps: Holding) -> int:
    """How many there are to trump with, as far as that matters. A sure trump wins anyway, so it gains nothing."""
    return min(3, len(trumps.cards) - trumps.sure_tricks)


def _suit_assets(holding: Holding, spare: int) -> Iterator[Asset]:
    return _trump_assets(holding) if holding.suit == SPADES else _side_assets(holding, spare)


def _trump_assets(trumps: Holding) -> Iterator[Asset]:
    # With more trumps in the deck it takes more of them to outlast the other players.
    extra_share = round((trumps.suit_size - 13) / SEATS)
    for held, (card, place) in enumerate(zip(trumps.cards, trumps.places, strict=True)):
        missing = place - held
        guards = len(trumps.cards) - held - 1
        if not missing:
            kind = SURE
        elif held - extra_share >= 3:
            kind = f"long trump {min(held - extra_share + 1, 6)}"
        elif place < _TRUMP_HONOURS:
            kind = f"trump {place + 1}, {'guarded' if guards >= missing else 'exposed'}"
        else:
            kind = "middle trump" if place < 8 else "low trump"
        yield Asset(SPADES, card, kind)


def _side_assets(holding: Holding, spare: int) -> Iterator[Asset]:
    length = len(holding.cards)
    # The fewer cards the others hold in a suit, the sooner one of them trumps it.
    others_hold = holding.suit_size - length
    shape = "long" if others_hold <= 7 else "longish" if others_hold == 8 else "short"
    for held, (card, place) in enumerate(zip(holding.cards, holding.places, strict=True)):
        if place >= SIDE_HONOURS:
            break
        is_exposed = length - held - 1 < place - held
        kind = f"side {place + 1} behind {held}, {'exposed' if is_exposed else shape}"
        yield Asset(holding.suit, card, kind)
    # A lone spare trump may be drawn first.
    if length <= 2 and spare >= 2 and others_hold > 8:
        yield Asset(holding.suit, None, f"{length} in suit, {spare} to trump with")


def _fitted_value(asset: Asset) -> float:
    return 1.0 if asset.kind == SURE else TRICK_VALUES.get(asset.kind, 0.0)


@lru_cache(maxsize=64)
def _deck_scale(deck: Deck) -> float:
    """What to multiply the uncertain values by, so that they suit a deck they were not fitted on."""
    return _unclaimed_ratio(deck) / _unclaimed_ratio(Rules().deck)


def _unclaimed_ratio(deck: Deck) -> float:
    tricks = deck.size // SEATS
    dealer = random.Random(0)
    hands = (dealer.sample(deck.cards, tricks) for _ in range(_SAMPLE_HANDS))
    assets = [asset for hand in hands for asset in assets_of(holdings_of(deck, hand))]
    sure = sum(asset.kind == SURE for asset in assets)
    uncertain = math.fsum(map(_fitted_value, assets)) - sure
    return max(0.0, _SAMPLE_HANDS * tricks / SEATS - sure) / uncertain if uncertain else 1.0


def count_suit(deck: Deck, holding: Holding, spare: int) -> dict[Asset, float]:
    """Values are fitted to a suit as a whole, so its highest card is given the highest of them, and so on down."""
    scale = _deck_scale(deck)
    assets = list(_suit_assets(holding, spare))
    values = {asset: 1.0 if asset.kind == SURE else min(1.0, scale * _fitted_value(asset)) for asset in assets}
    cards = [asset for asset in assets if asset.card]
    return values | dict(zip(cards, sorted((values[asset] for asset in cards), reverse=True), strict=True))


def count_tricks(deck: Deck, holdings: Mapping[str, Holding]) -> dict[Asset, float]:
    spare = spare_trumps(holdings[SPADES])
    return {asset: value for holding in holdings.values() for asset, value in count_suit(deck, holding, spare).items()}


def card_reasons(values: Mapping[Asset, float], holdings: Mapping[str, Holding]) -> list[str]:
    has_long_trumps = any(asset.kind.startswith("long trump") for asset in values)
    return [
        _reason(asset, value, holdings, has_long_trumps) for asset, value in values.items() if value >= _WORTH_A_LINE
    ]


def _reason(asset: Asset, value: float, holdings: Mapping[str, Holding], has_long_trumps: bool) -> str:
    holding = holdings[asset.suit]
    verdict = next(words for least, words in _VERDICTS if value >= least)
    if asset.card is None:
        suit = SUIT_NAMES[asset.suit]
        held = f"only {count(len(holding.cards), suit)}" if holding.cards else f"no {suit}s"
        return (
            f"{held}: {verdict} of an extra trick by cutting" if value < 0.6 else f"{held}: a likely trick by cutting"
        )
    if asset.kind == SURE:
        return f"{card_name(asset.card)}: sure, as nobody else holds a higher trump"
    return f"{card_name(asset.card)}: {verdict}{_because(asset, holdings, has_long_trumps and value >= _FROM_LENGTH)}"


def _because(asset: Asset, holdings: Mapping[str, Holding], gains_by_length: bool) -> str:
    if asset.suit == SPADES and asset.kind.endswith("guarded"):
        return ", with lower spades to protect it"
    if asset.suit == SPADES:
        return ", as your spades should outlast the others'" if gains_by_length else ", as a trump"
    if asset.kind.endswith("exposed"):
        return ", with too few lower cards to protect it"
    holding = holdings[asset.suit]
    is_long = asset.kind.endswith("long") and len(holding.cards) > holding.suit_size / SEATS
    are_trumps_out = len(holdings[SPADES].cards) < holdings[SPADES].suit_size
    return ", but a long suit may get cut" if is_long and are_trumps_out else ""

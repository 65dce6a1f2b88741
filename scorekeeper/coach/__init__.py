"""Suggests bids, passes and cards, with reasons, for four players in partnerships.

Every reason is checked against the position, in `tests/coach/playing/card_claims.py` or
`tests/coach/bidding/bid_claims.py`. A new reason fails the tests until it has a check there.
"""

from .bidding.passes import Pass
from .bidding.suggestion import Situation, Suggestion
from .hints import Hint, can_play_out, hint_at, play_out
from .levels import Level, bid_values, choose_bid, choose_card, choose_pass, suggest_bid
from .search.bids import cost_of_bidding_blind
from .search.gains import card_gain
from .view import Choice, SeatView, covers

__all__ = [
    "Choice",
    "Hint",
    "Level",
    "Pass",
    "SeatView",
    "Situation",
    "Suggestion",
    "bid_values",
    "can_play_out",
    "card_gain",
    "choose_bid",
    "choose_card",
    "choose_pass",
    "cost_of_bidding_blind",
    "covers",
    "hint_at",
    "play_out",
    "suggest_bid",
]

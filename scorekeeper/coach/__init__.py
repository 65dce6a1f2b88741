"""Suggests bids and cards, with reasons, for four players in partnerships."""

from .bidding.situation import Situation
from .bidding.suggestion import Suggestion, suggest_bid
from .hints import Hint, can_play_out, hint_at, play_out
from .view import covers

__all__ = ["Hint", "Situation", "Suggestion", "can_play_out", "covers", "hint_at", "play_out", "suggest_bid"]

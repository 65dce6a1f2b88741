"""Settle it: disputes, replays and rulings."""

"""Keeps score for Spades played with real cards."""

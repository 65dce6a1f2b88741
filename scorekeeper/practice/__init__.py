"""Spades against the computer: a game, its review, the daily deal and the journey."""

"""Spades played by the computer, from the deal to the end of the game."""

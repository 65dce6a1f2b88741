"""The cards of a hand: dealing, tricks, and what may be played."""

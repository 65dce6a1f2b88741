"""The .spades record."""

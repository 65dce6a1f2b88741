"""What games add up to: tallies for players, and game nights."""

"""What games add up to: a game's story, a player's card, a night's tally and a month's review."""

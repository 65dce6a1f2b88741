"""From a hand's cards and the state of the game to a suggested bid."""

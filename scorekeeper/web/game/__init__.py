"""A game in progress: the keypad, corrections, the players, the next game, sharing and printing."""

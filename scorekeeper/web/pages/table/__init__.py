"""A game in progress: the keypad, corrections, sharing and printing."""

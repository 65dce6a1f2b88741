"""How a game is entered: its log, the keypad, corrections, and merging two phones' taps."""

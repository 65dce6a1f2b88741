"""Expert, which tries its choices on random deals of the cards that it has not seen.

1. `deals` makes deals that fit the card counts, the voids, the seat's own pass and any counts of spades exactly, and
   other bids and a sound player's habits loosely.
2. `playout` plays each deal out after each choice, with the rules of thumb in every seat.
3. `race` drops the choices that fall behind. Hard's choice wins a near tie.

The deals are seeded from the seat's view and the budget counts work, not time, so every machine gives the same answer.
"""

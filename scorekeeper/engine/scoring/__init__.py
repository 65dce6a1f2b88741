"""A game as it was reported, and the points that follow from it."""

"""Tournaments: stages, draws, standings and the round clock. Pure, like the engine."""

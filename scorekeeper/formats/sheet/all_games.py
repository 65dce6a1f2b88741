"""The table of all games is written by `writer`."""

from .writer import write_all_games

__all__ = ["write_all_games"]

"""The coach's benchmark and its fitting."""

from .report import main

__all__ = ["main"]

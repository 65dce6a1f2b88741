"""Decides whether what comes in is something already stored: a file, a backup, or taps from a phone."""

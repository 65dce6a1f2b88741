"""Tournaments on disk: their streams, and the games of their matches."""

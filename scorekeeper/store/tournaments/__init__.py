"""Tournaments on disk: their logs, their links, and the games of their matches."""

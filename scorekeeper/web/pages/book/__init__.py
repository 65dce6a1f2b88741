"""The record book: history, players and importing."""

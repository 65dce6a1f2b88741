"""The record book: history, nights, players and importing."""

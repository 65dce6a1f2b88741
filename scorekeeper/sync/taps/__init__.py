"""Keypad taps on their way from a phone into the log, however late they come."""

"""Seating a table and choosing its rules."""

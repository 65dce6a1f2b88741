"""Tournaments: the organiser's pages, and the room's."""

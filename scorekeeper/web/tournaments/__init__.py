"""Tournaments: the organizer's pages, and the room's."""

"""Writes the static site. This part runs on the publisher's computer."""

"""The event record: a tournament as plain text."""

"""The SQLite file itself: its folder, opening, upgrading, copying and restoring it."""

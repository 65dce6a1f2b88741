"""Adding a backup's games to those that are here, without doubles."""

"""History: past games, nights, players, importing and backups."""

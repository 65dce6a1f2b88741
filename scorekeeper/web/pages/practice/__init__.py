"""Practice against the computer."""

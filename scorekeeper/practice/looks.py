"""The themes and paces of the practice table."""

TABLES = {
    "baize": "Green felt",
    "midnight": "Midnight",
    "spring": "Spring blossom",
    "summer": "Summer shore",
    "autumn": "Fall leaves",
    "winter": "Winter snow",
}
CARDS = {
    "classic": "Classic",
    "four-colour": "Four colors",
    "large": "Large print",
    "holly": "Holly",
}
PACES = {"steady": 900, "fast": 250, "slow": 1600}
"""Milliseconds before each computer move, in the order that the button goes through them."""


def pace_after(pace: str) -> str:
    paces = list(PACES)
    return paces[(paces.index(pace) + 1) % len(paces)]

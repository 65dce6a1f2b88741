"""The family's games and tournament play are counted apart, since a tournament's Ann may be a stranger.

A club night's players are ticked off a list of regulars, so its games count with the family's.
"""

from enum import StrEnum

from scorekeeper.tournaments.event import CLUB_NIGHT

_TOURNAMENT_GAMES = f"""SELECT linked.number FROM event_games JOIN games AS linked ON linked.id = event_games.game
    JOIN events ON events.id = event_games.event AND events.noun != '{CLUB_NIGHT}'"""


class Circle(StrEnum):
    FAMILY = "family"
    TOURNAMENTS = "tournaments"
    """Those in the Trash too: deleting a tournament does not make its players family."""

    def holds(self, game_number: str) -> str:
        """Returns the SQL condition that the game whose number is in this column is one of the circle's."""
        # The plus keeps SQLite from choosing its index by this condition.
        return f"+{game_number} {'NOT IN' if self == Circle.FAMILY else 'IN'} ({_TOURNAMENT_GAMES})"

    def holds_one(self, game_number: str) -> str:
        """The same, for a query that stops at its first rows. `holds` begins by listing every tournament's games."""
        found = f"EXISTS ({_TOURNAMENT_GAMES} WHERE linked.number = {game_number})"
        return f"NOT {found}" if self == Circle.FAMILY else found

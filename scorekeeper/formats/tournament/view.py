"""An event as JSON. These keys are public."""

from typing import Any

from scorekeeper.tournaments.advance import playable
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.standings import champion, overall, tallies


def event_view(event: Event) -> dict[str, Any]:
    names = event.names
    figures = tallies(event, event.matches.values())
    winner = champion(event)
    kept = ("wins", "losses", "points_for", "points_against", "byes")
    return {
        "standings": [
            {"team": names[team], **{name: getattr(figures[team], name) for name in kept}} for team in overall(event)
        ],
        "next": [[names[team] for team in match.teams] for match in playable(event)],
        "champion": names[winner] if winner else None,
    }

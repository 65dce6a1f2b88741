"""Where each team goes next."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.tournaments.advance import playable
from scorekeeper.tournaments.bracket import BracketSlot, bracket_of
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.match import Match, MatchPlace, entrants_in
from scorekeeper.tournaments.pairings.most_wins import places_in_line
from scorekeeper.tournaments.schedule import to_play
from scorekeeper.tournaments.standings import champion, places

from .dates import appointment_text
from .rounds import match_name, ordinal, round_name


@dataclass(frozen=True)
class Whereabouts:
    text: str
    table: int | None = None
    brief: str = ""
    """For a list of a whole table's players, where that is shorter."""


def whereabouts(event: Event) -> dict[str, Whereabouts]:
    """For every team."""
    if not event.has_started:
        return {team.key: Whereabouts(f"Waiting for the {event.noun} to start") for team in event.teams}
    placed = places(event)
    found = {team: Whereabouts(f"Finished {ordinal(place)}") for team, place in placed.items()}
    if event.is_over:
        found |= dict.fromkeys(event.by_key.keys() - event.fields[0].teams, Whereabouts("Did not play"))
        for winner in (team for team, place in placed.items() if place == 1 and champion(event)):
            found[winner] = Whereabouts("Winner of the night!" if event.is_mixer else "Champions!")
        return found
    if event.stage.kind.is_knockout:
        found |= dict.fromkeys(event.fields[-1].teams, Whereabouts("Knocked out"))
        found |= _in_the_bracket(event)
    else:
        found |= _between_games(event)
    found |= _in_a_league(event) if event.is_league else _in_a_hall(event)
    for team in event.teams:
        if team.left_in is not None and not (team.key in found and found[team.key].table):
            has_been_drawn = team.key in event.fields[0].seeds
            found[team.key] = Whereabouts(_left(event) if has_been_drawn else "Not in the draw")
    return found


def _left(event: Event) -> str:
    return "Left" if event.is_mixer else "Withdrawn"


def _in_a_league(event: Event) -> dict[str, Whereabouts]:
    found: dict[str, Whereabouts] = {}
    for match, appointment in reversed(to_play(event)):
        when = appointment_text(appointment) or round_name(event, match.stage, match.place)
        found |= _to_play(event, match, f"{when}, vs ")
    return found


def _in_a_hall(event: Event) -> dict[str, Whereabouts]:
    found: dict[str, Whereabouts] = {}
    for match in reversed(event.unfinished):
        found |= _to_play(event, match, "Next against ", ", once they are free")
    waiting = [match for match in playable(event) if not match.table]
    for place, match in enumerate(waiting, 1):
        found |= _to_play(event, match, "Against ", f", {ordinal(place)} in line for a table")
    for team, place in places_in_line(event).items():
        in_line = f"{ordinal(len(waiting) + place)} in line for a table"
        found[team] = Whereabouts(what_the_line_waits_for(event) if event.free_tables else in_line)
    for table, match in event.at_tables.items():
        found |= _to_play(event, match, f"Table {table}, vs ")
    return found


def what_the_line_waits_for(event: Event) -> str:
    """In most wins, for the teams that have no match."""
    is_for_a_table = not event.free_tables and len(event.fields[-1].waiting) > 1
    return "Waiting for a table" if is_for_a_table else "Waiting for an opponent"


def _to_play(event: Event, match: Match, before: str, after: str = "") -> dict[str, Whereabouts]:
    """The opponents' name goes between `before` and `after`."""
    found = {}
    for side in match.teams:
        for entrant in entrants_in(side):
            partners = "".join(f", with {event.names[other]}" for other in entrants_in(side) if other != entrant)
            opponents = event.names[match.other(side)]
            if partners and match.table:
                brief = f"Table {match.table}{partners}"
                found[entrant] = Whereabouts(f"{brief}, vs {opponents}", match.table, brief)
            else:
                found[entrant] = Whereabouts(f"{before}{opponents}{partners}{after}", match.table)
    return found


def _between_games(event: Event) -> dict[str, Whereabouts]:
    matches = event.of_stage(event.current)
    stage = event.stage
    last = matches[-1].place.round
    if event.fields[-1].is_closed or not stage.kind.has_set_rounds or last == stage.rounds:
        text = "No more matches to play" if event.is_league else "Wait for the other games to finish"
    else:
        text = f"Round {last + 1} starts when every {'match' if event.is_league else 'table'} is done"
    byes = (match.teams[0] for match in matches if match.is_bye and match.place.round == last)
    found = dict.fromkeys(event.fields[-1].teams, Whereabouts(text))
    bye = "Sitting out this round" if event.is_mixer else "Bye this round (counts as a win)"
    return found | dict.fromkeys(byes, Whereabouts(bye))


def _in_the_bracket(event: Event) -> dict[str, Whereabouts]:
    slots = bracket_of(event, event.current)
    found = {}
    for slot in slots.values():
        if None in slot.teams and (team := slot.teams[0] or slot.teams[1]):
            name = round_name(event, event.current, slot.place)
            found[team] = Whereabouts(f"{name}, {_against(event, slots, slot)}")
    return found


def _against(event: Event, slots: Mapping[MatchPlace, BracketSlot], slot: BracketSlot) -> str:
    feed = slot.feeds[slot.teams.index(None)]
    if isinstance(feed.source, MatchPlace) and (match := slots[feed.source].match):
        return f"against the {'loser' if feed.is_loser else 'winner'} of {match_name(event, match)}"
    return "once your opponents are known"

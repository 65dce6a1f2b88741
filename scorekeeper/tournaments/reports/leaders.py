"""Who won or who leads, for the champions' panel and the picture to share."""

from dataclasses import dataclass

from scorekeeper.engine.words import count, figure
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.standings import champion, overall, standings, tallies

from .rounds import is_final


@dataclass(frozen=True)
class Placing:
    name: str
    wins: int
    losses: int
    points: int


@dataclass(frozen=True)
class Leaders:
    headline: str
    placings: list[Placing]
    """Best first. Of the stage in play, or at the end of every team and all of its games."""
    by_points: bool = False
    has_a_leader: bool = False
    champions: str = ""
    players: str = ""
    """The champions', unless their name says it already."""
    how_they_won: str = ""


def leaders_of(event: Event) -> Leaders:
    if not event.has_started:
        return Leaders("Not started", [])
    if event.is_over:
        return _at_the_end(event)
    ranks = standings(event, event.current)
    placings = [Placing(event.names[rank.team], rank.tally.wins, rank.tally.losses, rank.points) for rank in ranks]
    by_points = event.stage.by_points
    if event.stage.kind.is_knockout:
        return Leaders(f"{count(sum(not rank.out_at for rank in ranks), 'team')} left", placings)
    if not any(rank.tally.games for rank in ranks):
        return Leaders("No scores yet", placings, by_points)
    return Leaders(f"{placings[0].name} lead", placings, by_points, has_a_leader=True)


def _at_the_end(event: Event) -> Leaders:
    records = tallies(event, event.matches.values())
    placings = []
    for key in overall(event):
        record = records[key]
        placings.append(Placing(event.names[key], record.wins, record.losses, record.points_with_free_wins))
    by_points = len(event.fields) == 1 and event.stage.by_points
    winner = champion(event)
    if winner is None:
        return Leaders("No champions", placings, by_points)
    team = event.by_key[winner]
    players = " & ".join(team.players)
    return Leaders(
        f"{team.name} win it all",
        placings,
        by_points,
        has_a_leader=True,
        champions=team.name,
        players=players if players != team.name else "",
        how_they_won=_how_they_won(event, winner, placings[0], by_points=by_points),
    )


def _how_they_won(event: Event, winner: str, placing: Placing, *, by_points: bool) -> str:
    own = event.of_team(event.current, winner)
    if event.stage.kind.is_knockout and own:
        last = own[-1]
        if last.was_played and winner not in last.losers and is_final(event, event.current, last.place):
            loser = last.other(winner)
            scores = f"{figure(last.score_of(winner))} to {figure(last.score_of(loser))}"
            return f"Beat {event.names[loser]} in the final, {scores}"
    if by_points:
        return count(placing.points, "point")
    losses = "1 loss" if placing.losses == 1 else f"{placing.losses or 'no'} losses"
    return f"{count(placing.wins, 'win')} and {losses}"

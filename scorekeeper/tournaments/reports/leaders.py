"""Who won or who leads, for the champions' panel and the picture to share."""

from dataclasses import dataclass

from scorekeeper.engine.words import count, figure
from scorekeeper.tournaments.bracket import is_final
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.seasons import Finish
from scorekeeper.tournaments.series import games_won
from scorekeeper.tournaments.standings import Measure, champion, overall, standings, tallies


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
    verb = "leads" if event.is_mixer else "lead"
    return Leaders(f"{placings[0].name} {verb}", placings, by_points, has_a_leader=True)


def _at_the_end(event: Event) -> Leaders:
    records = tallies(event, event.matches.values())
    placings = []
    for key in overall(event):
        record = records[key]
        if key in event.fields[0].seeds:
            placings.append(Placing(event.names[key], record.wins, record.losses, record.points_with_free_wins))
    by_points = len(event.fields) == 1 and event.stage.by_points
    winner = champion(event)
    if winner is None:
        return Leaders("No champions", placings, by_points)
    team = event.by_key[winner]
    players = " & ".join(team.players)
    return Leaders(
        f"{team.name} wins the night" if event.is_mixer else f"{team.name} win it all",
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
            if last.game > 1:
                won = games_won(event.games_of(last))
                scores = f"{won[winner]} games to {won[loser]}"
            return f"Beat {event.names[loser]} in the final, {scores}"
    if by_points:
        return count(placing.points, "point")
    losses = "1 loss" if placing.losses == 1 else f"{placing.losses or 'no'} losses"
    return f"{count(placing.wins, 'win')} and {losses}"


def finishes(event: Event) -> list[Finish]:
    """Returns how a club night went for each who played in it, best first, for its season."""
    records = tallies(event, event.matches.values())
    order = [key for key in overall(event) if records[key].wins or records[key].losses]
    ranks = standings(event, event.current) if event.has_started else []
    tied_with_the_next = {rank.team for rank in ranks if rank.lead and rank.lead.measure == Measure.SEEDING}
    places: list[int] = []
    for number in range(len(order)):
        is_tied = number > 0 and order[number - 1] in tied_with_the_next
        places.append(places[-1] if is_tied else number + 1)
    found = []
    for key, place in zip(order, places, strict=True):
        ahead_of = sum(other > place for other in places)
        found.append(Finish(event.names[key], place, ahead_of, records[key].wins, records[key].points_for))
    return found

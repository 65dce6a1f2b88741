"""Who won or who leads, for the champions' panel and the picture to share."""

from dataclasses import dataclass

from scorekeeper.engine.words import count, figure, listing
from scorekeeper.tournaments.bracket import is_final
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.seasons import Finish
from scorekeeper.tournaments.series import games_won
from scorekeeper.tournaments.standings import champion, places, standings, tallies

_MOST_NAMED = 2


@dataclass(frozen=True)
class Placing:
    place: int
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
    honor: str = "Champions"
    players: str = ""
    """The champions', unless their name says it already."""
    how_they_won: str = ""


def leaders_of(event: Event) -> Leaders:
    if not event.has_started:
        return Leaders("Not started", [])
    if event.is_over:
        return _at_the_end(event)
    ranks = standings(event, event.current)
    place = places(event)
    placings = []
    for rank in ranks:
        tally = rank.tally
        placings.append(Placing(place[rank.team], event.names[rank.team], tally.wins, tally.losses, rank.points))
    by_points = event.stage.by_points
    if event.stage.kind.is_knockout:
        return Leaders(f"{count(sum(not rank.out_at for rank in ranks), 'team')} left", placings)
    if not any(rank.tally.games for rank in ranks):
        return Leaders("No scores yet", placings, by_points)
    first = _first(placings)
    verb = "leads" if event.is_mixer and len(first) == 1 else "lead"
    return Leaders(
        f"{listing(first) if len(first) <= _MOST_NAMED else count(len(first), 'player')} {verb}",
        placings,
        by_points,
        has_a_leader=True,
    )


def _first(placings: list[Placing]) -> list[str]:
    return [placing.name for placing in placings if placing.place == 1]


def _at_the_end(event: Event) -> Leaders:
    records = tallies(event, event.matches.values())
    placings = []
    for key, place in places(event).items():
        record = records[key]
        if key in event.fields[0].seeds:
            placings.append(Placing(place, event.names[key], record.wins, record.losses, record.points_with_free_wins))
    by_points = len(event.fields) == 1 and event.stage.by_points
    winner = champion(event)
    if winner is None:
        return Leaders("No champions", placings, by_points)
    team = event.by_key[winner]
    players = " & ".join(team.players)
    first = _first(placings)
    verb = "win it all"
    honor = "Champions"
    if event.is_mixer:
        verb = "win the night" if first[1:] else "wins the night"
        honor = "Winners of the night" if first[1:] else "Winner of the night"
    return Leaders(
        f"{listing(first)} {verb}",
        placings,
        by_points,
        has_a_leader=True,
        champions=listing(first),
        honor=honor,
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
    played = {key: place for key, place in places(event).items() if records[key].wins or records[key].losses}
    found = []
    for key, place in played.items():
        behind = sum(other < place for other in played.values())
        ahead_of = sum(other > place for other in played.values())
        found.append(Finish(event.names[key], 1 + behind, ahead_of, records[key].wins, records[key].points_for))
    return found

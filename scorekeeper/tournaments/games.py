"""A match as an ordinary game, and a game as a match's result."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import LONGEST_NAME, Table, unnamed_player, unnamed_seats
from scorekeeper.engine.scoring.checks import checked
from scorekeeper.engine.scoring.game import Adjustment, Game, Hand, Start, Stop, Sub
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.typed import name_key

from .bracket import is_final
from .event import Event
from .match import Match, MatchResult, entrants_in
from .reports.rounds import round_and_game
from .schedule import appointments


def table_of(event: Event, match: Match) -> Table:
    """Returns the match's rules, as a table with nobody seated."""
    stage = event.stages[match.stage]
    return stage.table_of_the_final() if is_final(event, match.stage, match.place) else stage.table


def game_for(event: Event, match: Match) -> Game:
    table = _seated(table_of(event, match), event, match.teams)
    title = f"{event.title}, {round_and_game(event, match)}"
    is_in_a_league = event.stages[match.stage].every and match.key in event.matches
    date = appointments(event)[match.key].day if is_in_a_league else event.date
    return Game(table, dealer=table.size - 1, title=title, date=date)


def _seated(table: Table, event: Event, teams: Sequence[str]) -> Table:
    if event.is_mixer:
        people = [event.names[person] for pair in zip(*map(entrants_in, teams), strict=True) for person in pair]
        return replace(table, players=tuple(people))
    seats = table.rules.teams.size
    sides = []
    placeholders = []
    for team in teams:
        named = _players(event, team, seats)
        made_up = [unnamed_player(event.names[team], seat) for seat in range(len(named), seats)]
        sides.append(named + made_up)
        placeholders += made_up
    players = tuple(name for pair in zip(*sides, strict=True) for name in pair)
    if len(set(map(name_key, players))) < len(players):
        players = unnamed_seats(len(players))
        placeholders = []
    team_names = tuple(event.names[team] for team in teams)
    return replace(table, players=players, team_names=team_names, placeholders=frozenset(placeholders))


def _players(event: Event, key: str, seats: int) -> list[str]:
    """Returns the team's players. An Ann in each of two teams becomes "Ann (Aces)" and "Ann (Kings)"."""
    team = event.by_key[key]
    return [
        name if event.namesakes[name_key(name)] == 1 else f"{f'{name} ({team.name}'[: LONGEST_NAME - 1]})"
        for name in team.players[:seats]
    ]


def teams_in(game: Game, event: Event, match: Match) -> tuple[str, ...]:
    """The match's teams in the game's order, which the organizer may have turned round by moving the seats."""
    if event.is_mixer:
        first_pair = set(map(name_key, game.table.players[::2]))
        one, other = ({name_key(event.names[person]) for person in entrants_in(side)} for side in match.teams)
        is_turned = len(first_pair & other) > len(first_pair & one)
    else:
        is_turned = game.table.team_names[::-1] == tuple(event.names[team] for team in match.teams)
    return match.teams[::-1] if is_turned else match.teams


def with_other_teams(game: Game, before: Event, old: Match, event: Event, new: Match) -> Game:
    """The team that is in both matches keeps its seats."""
    if event.is_mixer:
        return _with_a_substitute(game, event, old, new)
    (newcomer,) = set(new.teams) - set(old.teams)
    teams = [team if team in new.teams else newcomer for team in teams_in(game, before, old)]
    return replace(game, table=_seated(game.table, event, teams))


def _with_a_substitute(game: Game, event: Event, old: Match, new: Match) -> Game:
    (leaver,) = set(old.entrants) - set(new.entrants)
    (newcomer,) = set(new.entrants) - set(old.entrants)
    seat = game.latest_table.seat_named(event.names[leaver])
    hand = game.hand(game.open_number)
    others = [sub for sub in hand.subs if sub.seat != seat]
    return game.with_hand(game.open_number, replace(hand, subs=(*others, Sub(seat, event.names[newcomer]))))


def as_the_game_of(game: Game, event: Event, teams: Sequence[str]) -> Game:
    """Returns a game that was scored elsewhere, with its two sides named for these teams, in this order."""
    return replace(game, table=replace(game.table, team_names=tuple(event.names[team] for team in teams)))


def result_in(sheet: Scoresheet, event: Event, match: Match) -> MatchResult | None:
    if sheet.outcome is None or sheet.outcome.winner is None:
        return None
    teams = teams_in(sheet.game, event, match)
    return MatchResult(teams[sheet.outcome.winner], tuple(sheet.totals[teams.index(team)] for team in match.teams))


def with_reported_result(game: Game, event: Event, match: Match, result: MatchResult) -> Game:
    """Returns the game ended with the organizer's result, keeping as many of the table's hands as fit it."""
    teams = teams_in(game, event, match)
    stopped = replace(game, stop=Stop(teams.index(match.other(result.winner)), is_reported=True))
    if not result.was_played:
        return stopped
    totals = tuple(result.scores[match.teams.index(team)] for team in teams)
    for each in _with_hands_kept(stopped, totals):
        if result_in(score_game(each), event, match) == result:
            return each
    return replace(stopped, table=game.latest_table, hands=(), start=Start(totals, (0, 0), (0, 0)))


def _with_hands_kept(game: Game, totals: tuple[int, ...]) -> Iterator[Game]:
    sheet = score_game(game)
    if not sheet.standing.hands_scored:
        return
    yield game
    rest = tuple(total - so_far for total, so_far in zip(totals, sheet.totals, strict=True))
    number = sheet.rows[-1].number
    hand = sheet.rows[-1].hand
    played_on = Hand(points=rest, subs=game.hand(game.open_number).subs, notes=("The rest of the game, from the slip",))
    adjustments = (Adjustment(team, points, "The organizer's score") for team, points in enumerate(rest) if points)
    # A game that was over has no room for another hand.
    for place, last in ((game.open_number, played_on), (number, replace(hand, rulings=(*hand.rulings, *adjustments)))):
        with suppress(GameError):
            yield checked(game.with_hand(place, last))

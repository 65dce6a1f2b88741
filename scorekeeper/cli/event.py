"""The commands that read a tournament's record and its sign-up sheet."""

from collections.abc import Iterator

import click

from scorekeeper.engine.words import figure
from scorekeeper.formats.json_views import Json

from .files import warn
from .terminal import files_argument, for_each_file, json_option, say, say_json


@click.command()
@files_argument
@json_option
def event(files: tuple[str, ...], as_json: bool) -> None:
    """Print a tournament's standings, and the matches to play next."""
    from scorekeeper.formats.tournament.reader import read_event
    from scorekeeper.formats.tournament.view import event_view

    def work(name: str, data: bytes) -> None:
        reading = read_event(data)
        result = event_view(reading.under_way)
        if as_json:
            say_json(result | {"warnings": reading.warnings})
            return
        for line in (reading.event.title, *_report(result)):
            say(line)
        warn(name, reading.warnings)

    for_each_file(files, as_json, work)


@click.command()
@files_argument
@json_option
def teams(files: tuple[str, ...], as_json: bool) -> None:
    """Print the teams on a sign-up sheet, as lines for a tournament's record."""
    from scorekeeper.formats.reader import read_signup_file
    from scorekeeper.formats.signups.writer import player_line, team_line

    def work(name: str, data: bytes) -> None:
        listed = read_signup_file(data)
        warnings = (*listed.warnings, *listed.uneven_teams())
        if as_json:
            found = [{"name": team.name, "players": team.players} for team in listed.teams]
            say_json({"teams": found, "singles": listed.singles, "warnings": warnings})
            return
        for line in (*map(team_line, listed.teams), *map(player_line, listed.singles)):
            say(line)
        warn(name, warnings)

    for_each_file(files, as_json, work)


def _report(result: Json) -> Iterator[str]:
    for place, team in enumerate(result["standings"], 1):
        points = f"{figure(team['points_for'])} for, {figure(team['points_against'])} against"
        yield f"{place:>4}. {team['team']}: {team['wins']} won, {team['losses']} lost; {points}"
    if result["champion"]:
        yield f"Champions: {result['champion']}"
    yield from (f"To play: {one} vs {other}" for one, other in result["next"])

"""The command that lists the stored players with their ratings."""

from contextlib import closing
from pathlib import Path

import click

from scorekeeper.engine.words import count

from .terminal import data_option, json_option, say, say_json


@click.command()
@data_option
@json_option
@click.option("--tournaments", is_flag=True, help="List the tournaments' players instead.")
def players(data: Path | None, as_json: bool, tournaments: bool) -> None:
    """List the players with their ratings, best first."""
    from scorekeeper.store import Store
    from scorekeeper.store.circles import Circle

    with closing(Store(data)) as store:
        rated = store.ratings.players(Circle.TOURNAMENTS if tournaments else Circle.FAMILY)
    if not rated and not as_json:
        say("No named player has finished a game yet.", err=True)
    for player in rated:
        record = player.record
        if as_json:
            figures = {"games": record.games, "wins": record.won, "rating": player.rating}
            say_json({"name": record.name, **figures, "settled": player.is_settled})
        else:
            note = "" if player.is_settled else ", still new"
            say(f"{player.rating:4}  {record.name}: won {record.won} of {count(record.games, 'game')}{note}")

"""Forms with a number for each team: a starting score, and a hand's points."""

from dataclasses import replace
from typing import Any

from scorekeeper.engine.errors import GameError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import Game, Hand, Start

from .fields import Form, SignedNumber, WholeNumber

_COUNT = {"inputmode": "numeric", "autocomplete": "off"}


class TeamFigures(Form):
    table: Table

    points0 = points1 = points2 = points3 = points4 = points5 = SignedNumber()
    bags0 = bags1 = bags2 = bags3 = bags4 = bags5 = WholeNumber(render_kw=_COUNT)
    sets0 = sets1 = sets2 = sets3 = sets4 = sets5 = WholeNumber(render_kw=_COUNT)

    def column(self, name: str) -> list[WholeNumber]:
        return [self[f"{name}{team}"] for team in range(len(self.table.teams))]

    @property
    def has_figures(self) -> bool:
        return any(field.data for name in ("points", "bags", "sets") for field in self.column(name))

    def start(self) -> Start | None:
        """An empty field is 0, and with all of them empty the game starts from nothing."""
        return Start(*map(self._numbers, ("points", "bags", "sets"))) if self.has_figures else None

    def with_points(self, hand: Hand) -> Hand:
        for label, field in zip(self.table.labels, self.column("points"), strict=True):
            if field.number is None:
                raise GameError(f"Enter the points for {label}, even if they are 0.")
        bags = self._numbers("bags")
        return replace(
            hand, bids=(), took=(), thrown_in=False, points=self._numbers("points"), bags=bags if any(bags) else ()
        )

    def _numbers(self, name: str) -> tuple[int, ...]:
        return tuple(field.number or 0 for field in self.column(name))


def _shown(**columns: tuple[int, ...]) -> dict[str, Any]:
    return {f"{name}{team}": str(number) for name, each in columns.items() for team, number in enumerate(each)}


def start_figures(game: Game) -> dict[str, Any]:
    """What the fields show of a game's starting score."""
    start = game.start or Start((), (), ())
    return _shown(points=start.totals, bags=start.bags, sets=start.sets)


class StartForm(TeamFigures):
    def __init__(self, game: Game) -> None:
        super().__init__(**start_figures(game))
        self.table = game.table


class PointsForm(TeamFigures):
    def __init__(self, game: Game, number: int) -> None:
        super().__init__(**_shown(points=game.hand(number).points, bags=game.hand(number).bags))
        self.table = game.table_at(number)

"""Why is that the score? For a hand that is in no stored game."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.scoresheet import Row, score_game
from scorekeeper.engine.scoring.warnings import hand_warnings
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.lone_hand import LoneHandForm
from scorekeeper.web.routes import with_or_without_game

from .dispute import current_dispute

blueprint = Blueprint("score", __name__)


@with_or_without_game(blueprint, "/settle/score")
@needs(Role.WATCHER)
def page() -> ResponseReturnValue:
    dispute = current_dispute()
    form = LoneHandForm(dispute.table, dispute.stored.sheet.standing.bags if dispute.stored else ())
    draw = partial(render_template, "referee/score.html", dispute=dispute, form=form)
    if not form.was_sent:
        return draw()
    try:
        (row,) = score_game(form.game()).rows
    except ScorekeeperError as error:
        return draw(error=str(error)), status_of(error)
    return draw(row=row, warnings=_warnings(row), others=under_other_presets(row))


def _warnings(row: Row) -> list[str]:
    """Those that the hand alone can show: neither its number nor who was behind is known."""
    table = replace(row.table, rules=replace(row.table.rules, blind_deficit=0))
    warnings = hand_warnings(table, row.hand, row.number, row.before)
    return [warning.removeprefix(f"Hand {row.number}: ") for warning in warnings]

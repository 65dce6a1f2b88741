"""Bringing in a game that was scored elsewhere, as the game of a match. The preview asks which team was which."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.sync.match_games import adopt, check_can_be_a_match
from scorekeeper.tournaments.event import Report
from scorekeeper.tournaments.games import table_of
from scorekeeper.tournaments.reports.rounds import results_text
from scorekeeper.tournaments.results import with_result
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import services, store, stored_event

from .changes import act
from .team_pages import check_may_run, own_team, reported
from .typed_scores import match_in

blueprint = Blueprint("match_imports", __name__, url_prefix="/events/<event_id>/matches/<key>/import")
_GAMES_OFFERED = 6


@blueprint.get("")
@needs(Role.ENTRANT)
def page(key: str, error: str = "", game: Game | None = None) -> str:
    check_may_run(key)
    event = stored_event().event
    match = match_in(event, key)
    recent = store().listings.latest(True, _GAMES_OFFERED) if g.role >= Role.MEMBER else []
    return render_template(
        "tournaments/match_import.html",
        event=event,
        match=match,
        recent=[each for each in recent if len(each.labels) == 2 and each.winner is not None],
        sheet=game and score_game(game),
        record=game and write_record(game),
        has_other_rules=game and not game.table.rules.agree_with(table_of(event, match).rules),
        error=error,
    )


@blueprint.post("")
@needs(Role.ENTRANT)
def bring_in(key: str) -> ResponseReturnValue:
    check_may_run(key)
    if stored_event().event.is_mixer:
        abort(404)
    try:
        game = _chosen_game()
        check_can_be_a_match(game)
    except ScorekeeperError as error:
        return page(key, str(error)), status_of(error)
    if not field("first"):
        return page(key, game=game)
    is_member = g.role >= Role.MEMBER

    def brought_in(stored: StoredEvent) -> Change:
        event = stored.event
        match = match_in(event, key)
        result = adopt(store(), stored, match, game, field("first"), is_member=is_member)
        if not is_member:
            return reported(event, match, Report(own_team(), (result,)))
        after = with_result(event, match, result)
        return Change(after, results_text(after, match, 1))

    return act(brought_in, lambda error: page(key, error), "room.page" if is_member else "team_pages.page")


def _chosen_game() -> Game:
    if field("stored") and g.role >= Role.MEMBER:
        return store().games.load(field("stored")).game
    upload = request.files.get("file")
    data = upload.read() if upload and upload.filename else request.form.get("record", "")
    if not data.strip():
        raise EventError("Choose the game's file, or paste its record.")
    return services().reader.call(_game_in, data)


def _game_in(data: bytes | str) -> Game:
    reading = read_game(data)
    if reading.worksheets[1:]:
        raise EventError("That workbook has several games. Save the one that you want as a file of its own.")
    return reading.game

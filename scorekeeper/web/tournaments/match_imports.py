"""Bringing in a game that was scored elsewhere, as the game of a match. The preview asks which team was which."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.record.writer import write_record
from scorekeeper.store.database.links import KEEP
from scorekeeper.store.entries import StoredEvent
from scorekeeper.store.tournaments.events import Change
from scorekeeper.sync.match_games import adopt, check_can_adopt
from scorekeeper.tournaments.games import table_of
from scorekeeper.tournaments.match import Report
from scorekeeper.tournaments.reports.rounds import results_text
from scorekeeper.tournaments.results import with_result
from scorekeeper.tournaments.stages import EventError
from scorekeeper.web.access import Role, held_tokens, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import services, store, stored_event

from .changes import act
from .team_pages import check_may_run, own_team, reported
from .typed_scores import match_in

blueprint = Blueprint("match_imports", __name__, url_prefix="/events/<event_id>/matches/<key>/import")
_GAMES_OFFERED = 6
_GAMES_TO_LOOK_THROUGH = 60


@blueprint.get("")
@needs(Role.ENTRANT)
def page(key: str, error: str = "", game: Game | None = None) -> str:
    check_may_run(key)
    event = stored_event().event
    match = match_in(event, key)
    recent = [each for each in store().listings.latest(True, _GAMES_TO_LOOK_THROUGH) if _may_take(each.id)]
    return render_template(
        "tournaments/match_import.html",
        event=event,
        match=match,
        recent=[each for each in recent if len(each.labels) == 2 and each.winner is not None][:_GAMES_OFFERED],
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
        if not field("first"):
            check_can_adopt(store(), g.event_id, match_in(stored_event().event, key), game, _may_take)
            return page(key, game=game)
    except ScorekeeperError as error:
        return page(key, str(error)), status_of(error)
    is_member = g.role >= Role.MEMBER

    def brought_in(stored: StoredEvent) -> Change:
        event = stored.event
        match = match_in(event, key)
        check_can_adopt(store(), stored.id, match, game, _may_take)
        result = adopt(store(), stored, match, game, field("first"))
        if not is_member:
            return reported(event, match, Report(own_team(), (result,)))
        after = with_result(event, match, result)
        return Change(after, results_text(after, match, 1))

    return act(brought_in, lambda error: page(key, error), "room.page" if is_member else "team_pages.page")


def _may_take(game_id: str) -> bool:
    return bool(g.role >= Role.MEMBER or KEEP in store().links.roles(game_id, held_tokens()))


def _chosen_game() -> Game:
    if field("stored") and _may_take(field("stored")):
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

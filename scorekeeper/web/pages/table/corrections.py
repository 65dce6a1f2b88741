"""A hand's explanation, and putting things right: hands, names, the dealer, and stopping early."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.entry import changes
from scorekeeper.engine.entry.log import Entry
from scorekeeper.engine.rules.bids import parse_bid
from scorekeeper.engine.scoring.comparison import under_other_presets
from scorekeeper.engine.scoring.game import Game, Hand, Stop
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.typed import parse_number, tidy
from scorekeeper.formats.record.values import read_date
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.rules import typed_names
from scorekeeper.web.saving import field, number_field, save_and_return
from scorekeeper.web.services import stored

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/hands/<int:number>")
@needs(Role.WATCHER)
def hand(number: int, error: str = "") -> str:
    game, sheet = stored().game, stored().sheet
    if number == game.open_number > len(game.hands):
        sheet = score_game(game.with_hand(number, Hand()))
    if not 1 <= number <= len(sheet.rows):
        abort(404)
    row = sheet.rows[number - 1]
    return render_template("table/hand.html", sheet=sheet, row=row, others=under_other_presets(sheet, row), error=error)


@blueprint.post("/hands/<int:number>")
@needs(Role.KEEPER)
def correct_hand(number: int) -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        game = current.game
        if "remove" in request.form:
            return changes.remove_hand(game, number)
        if "withdraw" in request.form:
            return changes.withdraw_ruling(game, number, parse_number(field("withdraw")))
        return changes.correct_hand(game, number, _typed_hand(game, number))

    if not 1 <= number <= stored().game.open_number:
        abort(404)
    return save_and_return(
        entry, lambda error: hand(number, error), lambda game: (game.table, game.hands[:number], game.dealer)
    )


def _typed_hand(game: Game, number: int) -> Hand:
    seats, old = range(game.table.size), game.hand(number)
    bids = tuple(parse_bid(text, game.table.rules) if (text := field(f"bid{seat}")) else None for seat in seats)
    took = tuple(parse_number(text) if (text := field(f"took{seat}")) else None for seat in seats)
    thrown_in = bool(field("thrown_in"))
    dealer = number_field("dealer", seats, default=game.dealer_of(number))
    passed = game.with_hand(number, replace(old, dealer=None)).dealer_of(number)
    notes = tuple(filter(None, map(tidy, request.form.get("notes", "").splitlines())))
    return replace(
        old,
        bids=bids if any(bids) else (),
        took=() if thrown_in or set(took) == {None} else took,
        thrown_in=thrown_in,
        dealer=None if dealer == passed and old.dealer is None else dealer,
        notes=old.notes if notes == tuple(filter(None, map(tidy, old.notes))) else notes,
    )


@blueprint.get("/details")
@needs(Role.KEEPER)
def details(error: str = "") -> str:
    return render_template("table/details.html", game=stored().game, error=error)


@blueprint.post("/details")
@needs(Role.KEEPER)
def correct_details() -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        game = current.game
        changed = replace(
            game,
            table=typed_names(game.table),
            dealer=number_field("dealer", range(game.table.size), default=game.dealer),
            title=field("title"),
            date=read_date(field("date")) if field("date") else None,
            tricks_by_player=bool(field("by_player")),
        )
        return changes.set_up(game, changed)

    return save_and_return(entry, details, lambda game: replace(game, hands=()))


@blueprint.get("/stop")
@needs(Role.KEEPER)
def stopping(error: str = "") -> str:
    game = stored().game
    ways = [None, *range(len(game.table.teams))]
    outcomes = {way: score_game(replace(game, stop=Stop(way))).outcome for way in ways}
    return render_template("table/stop.html", sheet=stored().sheet, outcomes=outcomes, error=error)


@blueprint.post("/stop")
@needs(Role.KEEPER)
def stop() -> ResponseReturnValue:
    def entry(current: StoredGame) -> Entry:
        if field("team") == "resume":
            return changes.resume(current.game)
        seat = number_field("team", range(len(current.game.table.teams))) if field("team") else None
        return changes.stop(current.game, Stop(seat))

    return save_and_return(entry, stopping)

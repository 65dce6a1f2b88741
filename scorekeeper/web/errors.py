"""Every failure as a plain page that says what to do."""

from collections.abc import Mapping

from flask import Flask, flash, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.next_game import is_unplayed
from scorekeeper.store.database.startup import games_went_missing
from scorekeeper.store.errors import DatabaseGone, GroupFull, NoSuchEvent, NoSuchGame, StoreError
from scorekeeper.store.games import Stale

from .access import Role
from .guards import LARGEST_BACKUP, LARGEST_FORM, LARGEST_UPLOAD
from .hosting import Busy, TooMany
from .live import wants_stream
from .services import services, store

_AT_A_TOURNAMENT = "In a tournament, scan the code on your table."
_ON_A_HOST = "If it's your group, open your recovery link."
_ON_THE_LAPTOP = "On the laptop itself, stop Scorekeeper and start it again: that opens the host link."
_GAMES_MISSING = "The laptop's games are missing", "The host's home page offers to restore them."
_PAGES = {
    404: ("Nothing here", "There is no such page."),
    405: ("Nothing here", "Go back and use the button that leads here."),
    413: (
        "Too large",
        f"The most is {LARGEST_FORM >> 10} KB for a form, {LARGEST_UPLOAD >> 20} MB for an import, "
        f"and {LARGEST_BACKUP >> 20} MB for a backup.",
    ),
    500: ("Something went wrong", "Everything that was saved is safe. Go back and try again."),
}


def how_to_get_a_link() -> str:
    if services().edition.is_hosted:
        return f"Ask somebody in the group to open Invite, and send you its link or show its code. {_AT_A_TOURNAMENT}"
    return f"Ask whoever runs the laptop to open Invite in the game's menu, then scan the code. {_AT_A_TOURNAMENT}"


def ways_in() -> dict[str, str]:
    """A host's front page lists the visitor's other groups, and takes a code."""
    is_outside = services().edition.is_hosted and g.get("role", Role.STRANGER) == Role.STRANGER
    return {"I have a code or a link": "/?code", "Go to the front page": "/"} if is_outside else {}


def status_of(error: ScorekeeperError) -> int:
    statuses = {Stale: 409, NoSuchGame: 404, NoSuchEvent: 404, GroupFull: 507, StoreError: 503, TooMany: 429, Busy: 503}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 422)


def problem(status: int, title: str, message: str, ways_on: Mapping[str, str] | None = None) -> ResponseReturnValue:
    if request.accept_mimetypes.best == "application/json" or wants_stream():
        return jsonify(message=f"{title}. {message}"), status
    return render_template("problem.html", title=title, message=message, ways_on=ways_on), status


def _in_the_trash(game_id: str) -> ResponseReturnValue:
    ways_on = {"See it in the Trash": url_for("history.binned", game_id=game_id)}
    return problem(404, "No such game", "This game is in the Trash.", ways_on)


def _is_unplayed(game_id: str) -> bool:
    return is_unplayed(store().games.load(game_id).game)


def _send_on(address: str, message: str) -> ResponseReturnValue:
    """Leads away from a game that has gone, even a page that is only listening for news of it."""
    if request.headers.get("X-Background") or wants_stream():
        return jsonify(message=message, go=address), 404
    return redirect(address, 303)


def _why_shut_out() -> tuple[str, str]:
    if games_went_missing(store().folder):
        title, advice = _GAMES_MISSING
        return title, f"{advice} {_ON_THE_LAPTOP}"
    if g.get("role") == Role.TABLE:
        return "That is for the organizer", "The code on a table keeps that table's score. Ask the organizer."
    if g.get("role", Role.STRANGER) > Role.STRANGER:
        return "Your link does not open this", how_to_get_a_link()
    if request.headers.get("X-Background"):
        return "Your link may have been replaced", how_to_get_a_link()
    for_the_owner = _ON_A_HOST if services().edition.is_hosted else _ON_THE_LAPTOP
    return "You need a link to join", f"{how_to_get_a_link()} {for_the_owner}"


def install(app: Flask) -> None:
    @app.errorhandler(ScorekeeperError)
    def refused(error: ScorekeeperError) -> ResponseReturnValue:
        if isinstance(error, DatabaseGone):
            return problem(503, "Not saved", str(error))
        return problem(status_of(error), "That did not work", str(error))

    @app.errorhandler(NoSuchGame)
    def missing(error: NoSuchGame) -> ResponseReturnValue:
        if games_went_missing(store().folder):
            return problem(404, *_GAMES_MISSING)
        if "event" in g and (g.status.match not in g.event.event.matches or _is_unplayed(g.named_game)):
            return _send_on(url_for("room.page", off=1), "This match is off.")
        is_member = g.get("role", Role.STRANGER) >= Role.MEMBER
        if is_member and "status" in g and g.status.binned:
            return _in_the_trash(g.named_game)
        if "status" in g and (neighbor := g.status.rematch or g.status.previous):
            current = store().next_games.current(neighbor)
            flash("That game was deleted. This is the table's latest.")
            return _send_on(url_for("game.page", game_id=current), "That game was deleted.")
        where = "the Trash, under History" if is_member else "the Trash"
        return problem(404, "No such game", f"This game is not here. If it was deleted, it's in {where}.")

    @app.errorhandler(CSRFError)
    def unsigned(error: HTTPException) -> ResponseReturnValue:
        return problem(400, "Not saved", "This page has expired, or cookies are off. Go back, reload it and try again.")

    @app.errorhandler(HTTPException)
    def unavailable(error: HTTPException) -> ResponseReturnValue:
        status = error.code or 500
        if status == 403:
            return problem(403, *_why_shut_out(), ways_in())
        return problem(status, *_PAGES.get(status, ("That did not work", error.description or "")))

    @app.errorhandler(Exception)
    def crashed(error: Exception) -> ResponseReturnValue:
        # The route and not the path, which may hold a link's token.
        app.logger.error("Failed on %s", request.url_rule, exc_info=error)
        return problem(500, *_PAGES[500])

"""Who's got next, and starting the table's next game."""

import re
from dataclasses import dataclass, replace
from functools import partial

from flask import Blueprint, abort, g, make_response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.log.next_game import (
    NextGame,
    change_partners,
    is_unplayed,
    rematch,
    still_waiting,
    winners_stay,
)
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import name_key, tidy
from scorekeeper.local_time import local_today
from scorekeeper.store.next_games import Streak
from scorekeeper.web.access import Role, author, held_group_link, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store, stored

blueprint = Blueprint("next_game", __name__, url_prefix="/games/<game_id>")


@dataclass(frozen=True)
class Upcoming:
    """What pages say about the table beyond this game."""

    rematch: str | None
    elsewhere: str | None
    """The id of the table's current game, unless that is this one."""
    waiting: tuple[str, ...]
    streak: Streak | None
    wins: str
    """Like "Ann & Cal 2, Ben & Dee 1", from the table's second game on."""
    newcomers: tuple[str, ...]
    """Who would sit down if the winners stayed."""
    giving_way: tuple[str, ...]
    """Whose seats they would take after a draw."""
    may_start_again: bool


def upcoming(*, with_wins: bool = True) -> Upcoming:
    sheet = stored().sheet
    status = g.status
    stay = _winners_stay(g.game_id, status.waiting) if sheet.outcome else None
    may_start_again = status.previous is not None and is_unplayed(sheet.game)
    current = store().next_games.current(g.game_id) if status.rematch or may_start_again else g.game_id
    return Upcoming(
        status.rematch,
        _started_by_hand() if current == g.game_id else current,
        still_waiting(sheet.game.latest_table, status.waiting),
        store().next_games.streak(g.game_id) if with_wins else None,
        _wins_text(sheet.table) if with_wins and status.previous else "",
        stay.newcomers if stay else (),
        stay.giving_way if stay else (),
        may_start_again,
    )


def _started_by_hand() -> str | None:
    """Returns the id of the game in play, if this one's players have gone on to it by New game."""
    sees_every_game = g.role >= Role.MEMBER or held_group_link()[0] >= Role.FOLLOWER
    if not g.status.newest_number or not sees_every_game:
        return None
    newest = store().listings.newest()
    table = stored().game.latest_table
    if newest is None or newest.finished or any(map(table.is_nobody, table.players)):
        return None
    is_the_same_table = set(map(name_key, newest.players)) == set(map(name_key, table.players))
    return newest.id if is_the_same_table else None


def _wins_text(table: Table) -> str:
    """Partners who have won equally often are named as their team."""
    wins = store().next_games.wins(g.game_id)
    sides = []
    for label, seats in zip(table.labels, table.teams, strict=True):
        players = [(table.players[seat], wins[name_key(table.players[seat])]) for seat in seats]
        is_equal = len({won for _, won in players}) == 1
        sides += [(label, players[0][1])] if is_equal else players
    sides.sort(key=lambda side: -side[1])
    return ", ".join(f"{name} {won}" for name, won in sides)


def _winners_stay(game_id: str, waiting: tuple[str, ...]) -> NextGame | None:
    if not waiting:
        return None
    return winners_stay(store().games.load(game_id).sheet, waiting, store().next_games.games_sat(game_id))


@blueprint.get("/next")
@needs(Role.WATCHER)
def page(error: str = "") -> ResponseReturnValue:
    if g.status.rematch:
        return redirect_to("next_game.page", game_id=g.status.rematch)
    known = store().players.recent_names() if g.role >= Role.MEMBER else []
    beyond = upcoming()
    passed_over = None
    if beyond.may_start_again:
        passed_over = _winners_stay(g.status.previous, store().next_games.waiting_before(g.game_id))
    return render_template(
        "game/next.html", sheet=stored().sheet, upcoming=beyond, passed_over=passed_over, known=known, error=error
    )


@blueprint.post("/next")
@needs(Role.KEEPER)
def change_list() -> ResponseReturnValue:
    if g.status.rematch:
        # The list has moved on with the table. Sent there afresh, the form passes that game's own access check.
        return redirect(url_for("next_game.change_list", game_id=g.status.rematch), 307)
    lists = store().next_games
    try:
        if field("remove"):
            lists.remove_waiting(g.game_id, field("remove"))
        elif field("first"):
            lists.add_waiting(g.game_id, [field("first")], first=True)
        else:
            lists.add_waiting(g.game_id, _typed_names())
    except ScorekeeperError as error:
        return make_response(page(str(error)), status_of(error))
    return redirect_to("next_game.page")


def _typed_names() -> list[str]:
    names = [*filter(None, map(tidy, re.split(r"(?i)[,&]| and ", field("names"))))]
    seated = set(map(name_key, stored().game.latest_table.players))
    if playing := next((name for name in names if name_key(name) in seated), None):
        raise GameError(f"{playing} is at the table. For another {playing}, add an initial.")
    return names


def _chosen_after(game_id: str, waiting: tuple[str, ...]) -> NextGame:
    if g.status.event:
        raise GameError("In a tournament, the draw says who plays next.")
    sheet = store().games.load(game_id).sheet
    how = field("how")
    if how == "winners stay":
        chosen = _winners_stay(game_id, waiting)
    else:
        chosen = (change_partners if how == "change partners" else rematch)(sheet, waiting)
    if chosen is None:
        raise GameError("The table has changed. Check the game and try again.")
    return replace(chosen, game=replace(chosen.game, date=local_today()))


@blueprint.post("/rematch")
@needs(Role.KEEPER)
def start() -> ResponseReturnValue:
    return redirect_to(
        "game.page", game_id=store().next_games.start(g.game_id, author(), partial(_chosen_after, g.game_id))
    )


@blueprint.post("/start-again")
@needs(Role.KEEPER)
def start_again() -> ResponseReturnValue:
    store().next_games.start_again(g.game_id, author(), partial(_chosen_after, g.status.previous or abort(404)))
    return redirect_to("game.page")

"""Draws the game page, which is also the answer to a tap."""

from flask import current_app, g, get_template_attribute, render_template, request, url_for
from markupsafe import Markup

from scorekeeper.caching import cached_on_first_argument
from scorekeeper.engine.log.keypad import Ask
from scorekeeper.engine.log.players import takeovers
from scorekeeper.engine.rules.passing import Exchange, exchanges
from scorekeeper.engine.scoring.outlook import Outlook, outlook
from scorekeeper.engine.scoring.penalties import waiting_rulings
from scorekeeper.engine.scoring.scoresheet import ScoreRow, Scoresheet, broken_bids
from scorekeeper.stats.moments import HandMoment, moments_of
from scorekeeper.store.entries import StoredGame
from scorekeeper.store.games import Status
from scorekeeper.web.access import Role, held_team
from scorekeeper.web.live import DrawnPage, pass_on
from scorekeeper.web.matches import MatchView, match_view, sides_to_agree_for

from .keypad_view import Keypad, keypad_of
from .next_game import Upcoming, upcoming
from .notices import recent_corrections

_MOST_MOMENTS = 3
_PLACE_FOR_STAMP = Markup("<!--visitor-->")
"""For the only part that is one visitor's own. Nobody's text can look like it, since that is escaped."""


def page_role() -> Role:
    """An owner's page is a member's."""
    role: Role = min(g.role, Role.MEMBER)
    return role


def draw_game_page(stored: StoredGame, ask: Ask | None, aim: str, error: str) -> str:
    """Returns the page's HTML. `ask` is the question that `aim` stands for, if the keypad is aimed."""
    here = url_for("game.page")
    match = match_view()
    has_ended = stored.sheet.outcome is not None
    beyond = upcoming(with_wins=match is None and (has_ended or stored.game.open_number == 1))
    role = page_role()
    if request.headers.get("X-Background") and not (ask or error or match or has_ended):
        html = _shared_update(stored, here, role, beyond, g.status)
        pass_on(DrawnPage(g.status.mark, role, html))
    else:
        html = _draw(stored, here, role, beyond, match, ask, aim, error)
    if _PLACE_FOR_STAMP not in html:
        return html
    return html.replace(_PLACE_FOR_STAMP, get_template_attribute("shared/parts.html", "visitors_stamp")())


@cached_on_first_argument
def _shared_update(stored: StoredGame, here: str, role: Role, beyond: Upcoming, status: Status) -> str:
    """The page of a game in play depends on these alone. A tournament's has the time too, and an ending much more.

    Cached, because a crowd of watchers fetches it after each tap. That takes a fetch from 1.7 ms to 0.7.
    """
    return _draw(stored, here, role, beyond, match=None, ask=None, aim="", error="")


def _draw(
    stored: StoredGame,
    here: str,
    role: Role,
    beyond: Upcoming,
    match: MatchView | None,
    ask: Ask | None,
    aim: str,
    error: str,
) -> str:
    sheet = stored.sheet
    game = stored.game
    is_locked = match is not None and match.is_locked
    keypad, needs = _keypad_and_outlook(stored, ask)
    rows = []
    for row in sheet.rows:
        if row.hand.is_finished:
            takeover = takeovers(game, row.number) if row.hand.subs else ""
            rows.append(_pad_row(row, here, takeover))
    return render_template(
        "game/page.html",
        here=here,
        stored=stored,
        game=game,
        sheet=sheet,
        table=sheet.table,
        rows=rows,
        keypad=keypad,
        aim=aim,
        outlook=needs,
        upcoming=beyond,
        match=match,
        agrees_for=sides_to_agree_for(stored) if match and sheet.outcome else [],
        own_team=held_team(g.event_id) if match else None,
        keeps=role >= Role.TABLE and not is_locked,
        sets_up=role >= Role.KEEPER and not is_locked,
        is_member=role >= Role.MEMBER,
        moments=_latest_moments(sheet),
        exchanges=_exchanges_due(sheet),
        corrections=recent_corrections(stored),
        warnings=_current_warnings(sheet),
        waiting=_waiting_rulings(sheet),
        broken_bids=None if sheet.outcome else broken_bids(sheet.table, game.hand(game.open_number)),
        error=error,
        place_for_stamp=_PLACE_FOR_STAMP,
    )


@cached_on_first_argument
def _keypad_and_outlook(stored: StoredGame, ask: Ask | None) -> tuple[Keypad, Outlook | None]:
    """Cached, because every phone at a table redraws after each tap, and a full hall feels it."""
    return keypad_of(stored, ask), outlook(stored.sheet)


def _latest_moments(sheet: Scoresheet) -> list[HandMoment]:
    """Those of the hand just scored, until somebody bids again. The end of a game has its own occasion."""
    number = sheet.game.open_number
    if sheet.outcome or number == 1 or sheet.game.hand(number).is_begun:
        return []
    return moments_of(sheet.rows[number - 2])[:_MOST_MOMENTS]


def _exchanges_due(sheet: Scoresheet) -> list[Exchange]:
    """Those of the hand in play, until its tricks are being counted."""
    hand = sheet.game.hand(sheet.game.open_number)
    return [] if sheet.outcome or hand.counts else exchanges(sheet.table, hand.bids)


def _current_warnings(sheet: Scoresheet) -> tuple[str, ...]:
    """A scored hand's own are marked on its row, and told on its page."""
    return sheet.rows[-1].warnings if sheet.rows and not sheet.rows[-1].counted else ()


def _waiting_rulings(sheet: Scoresheet) -> list[str]:
    """Those of the current warnings that are about a ruling, in the order of the hand's rulings."""
    if not sheet.rows or sheet.outcome:
        return []
    row = sheet.rows[-1]
    return list(waiting_rulings(row.table, row.hand, row.number, row.before.reneges))


@cached_on_first_argument
def _pad_row(row: ScoreRow, here: str, takeover: str) -> Markup:
    """Cached, because at hand 45 drawing every row again would double the time that a tap takes here."""
    return Markup(current_app.jinja_env.get_template("game/row.html").render(here=here, row=row, takeover=takeover))

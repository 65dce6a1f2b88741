"""The game page in parts, so that a phone can leave alone those that a tap did not change."""

from dataclasses import dataclass
from functools import lru_cache

from flask import current_app, g, url_for
from markupsafe import Markup

from scorekeeper.engine.entry.keypad import Ask
from scorekeeper.engine.entry.seating import takeovers
from scorekeeper.engine.scoring.outlook import outlook
from scorekeeper.engine.scoring.penalties import waiting_rulings
from scorekeeper.engine.scoring.scoresheet import Row, Scoresheet
from scorekeeper.engine.scoring.warnings import broken_total
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role
from scorekeeper.web.matches import MatchView, match_view

from .keypad_view import keypad_of
from .next_game import Upcoming, upcoming
from .notices import recent_corrections

_PARTS = ("heading", "menu", "totals", "pad_top", "start", "notes", "dock", "spare", "last", "redo", "plan")


@dataclass(frozen=True)
class Screen:
    here: str
    parts: dict[str, Markup]
    """Each is one element, whose id is its key."""
    rows: list[Markup]


def screen_of(game: StoredGame, aim: Ask | None = None) -> Screen:
    between_games = not g.status.event and (game.sheet.outcome is not None or game.game.open_number == 1)
    return _drawn(url_for("game.page"), game, g.role, upcoming(with_streak=between_games), aim, match_view())


@lru_cache(maxsize=200)
def _drawn(
    here: str, game: StoredGame, role: Role, beyond: Upcoming, aim: Ask | None, match: MatchView | None
) -> Screen:
    """The page is the same for every phone of one role until the next entry, so it is drawn once."""
    sheet = game.sheet
    rows = [
        _pad_row(here, row, takeovers(game.game, row.number) if row.hand.subs else "")
        for row in sheet.rows
        if row.hand.is_finished
    ]
    context = {
        "here": here,
        "stored": game,
        "sheet": sheet,
        "keypad": keypad_of(game, aim),
        "outlook": outlook(sheet),
        "upcoming": beyond,
        "match": match,
        "keeps": role >= Role.TABLE and not (match and match.is_locked),
        "sets_up": role >= Role.KEEPER and not (match and match.is_locked),
        "is_host": role == Role.HOST,
        "has_rows": bool(rows),
        "corrections": recent_corrections(game),
        "warnings": _current_warnings(sheet),
        "waiting": _waiting_rulings(sheet),
        "broken_total": None if sheet.outcome else broken_total(sheet.table, sheet.game.hand(sheet.game.open_number)),
    }
    drawn = current_app.jinja_env.get_template("game/screen.html").make_module(context)
    return Screen(here, {name: getattr(drawn, name) for name in _PARTS}, rows)


def _current_warnings(sheet: Scoresheet) -> tuple[str, ...]:
    """A scored hand's own are marked on its row, and told on its page."""
    return sheet.rows[-1].warnings if sheet.rows and not sheet.rows[-1].counted else ()


def _waiting_rulings(sheet: Scoresheet) -> list[str]:
    """Those of the current warnings that are about a ruling, in the order of the hand's rulings."""
    if not sheet.rows or sheet.outcome:
        return []
    row = sheet.rows[-1]
    return list(waiting_rulings(row.table, row.hand, row.number, row.before.reneges))


@lru_cache(maxsize=1500)
def _pad_row(here: str, row: Row, takeover: str) -> Markup:
    return Markup(current_app.jinja_env.get_template("game/row.html").render(here=here, row=row, takeover=takeover))

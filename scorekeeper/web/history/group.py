"""Whose games a page is about, and how they talk."""

from scorekeeper.engine.words import Word
from scorekeeper.store.circles import Circle
from scorekeeper.web.forms.fields import field
from scorekeeper.web.services import store


def asked_circle() -> Circle:
    return Circle.TOURNAMENTS if field("circle") == Circle.TOURNAMENTS else Circle.FAMILY


def in_an_address(circle: Circle) -> str | None:
    """The family's pages need no `circle`."""
    return None if circle == Circle.FAMILY else circle


def group_word(*game_ids: str) -> Word:
    """Returns "book" if the family's latest game says so, or any of these."""
    newest = store().listings.newest()
    for game_id in (*game_ids, newest.id) if newest else game_ids:
        if store().games.load(game_id).game.table.word == Word.BOOK:
            return Word.BOOK
    return Word.TRICK

"""Whose games a page is about."""

from scorekeeper.store.circles import Circle
from scorekeeper.web.forms.fields import field


def asked_circle() -> Circle:
    return Circle.TOURNAMENTS if field("circle") == Circle.TOURNAMENTS else Circle.FAMILY

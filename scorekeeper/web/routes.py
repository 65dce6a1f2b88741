"""Pages that exist both under a game and on their own."""

from collections.abc import Callable, Sequence

from flask import Blueprint
from flask.typing import RouteCallable


def with_or_without_game(
    blueprint: Blueprint, path: str, methods: Sequence[str] = ("GET",)
) -> Callable[[RouteCallable], RouteCallable]:
    def register(view: RouteCallable) -> RouteCallable:
        for rule in (f"/games/<game_id>{path}", path):
            blueprint.add_url_rule(rule, view_func=view, methods=methods)
        return view

    return register

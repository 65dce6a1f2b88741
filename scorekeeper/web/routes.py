"""Addresses: pages that exist both under a game and on their own, and where Back leads."""

from collections.abc import Callable, Sequence

from flask import Blueprint, current_app, g, request, url_for
from flask.typing import RouteCallable


def with_or_without_game(
    blueprint: Blueprint, path: str, methods: Sequence[str] = ("GET",)
) -> Callable[[RouteCallable], RouteCallable]:
    def register(view: RouteCallable) -> RouteCallable:
        for rule in (f"/games/<game_id>{path}", path):
            blueprint.add_url_rule(rule, view_func=view, methods=methods)
        return view

    return register


def address_to_keep() -> str:
    """For the browser's history, in place of a posted page: Back would otherwise ask to send the form again."""
    if current_app.url_map.bind("").test(request.path, "GET"):
        return request.script_root + request.path
    return way_back()


def way_back() -> str:
    return url_for("game.page" if g.get("game_id") else "room.page" if g.get("event_id") else "home.page")

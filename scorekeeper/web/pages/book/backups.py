"""Backups: downloading one, merging or restoring one, and putting back a database that was taken away."""

import datetime
import tempfile
from pathlib import Path

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.invocation import command_line
from scorekeeper.store.database.backups import back_up
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.database.starting import stop_missing_games
from scorekeeper.store.merging.plan import Plan
from scorekeeper.store.merging.source import UnreadableBackup
from scorekeeper.store.merging.words import lines_of, outcome_of
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.query import field
from scorekeeper.web.guards import LARGEST_BACKUP
from scorekeeper.web.saving import see
from scorekeeper.web.services import store

blueprint = Blueprint("backups", __name__)
_GAMES_SHOWN = 5
_REASONS = {
    Reason.MIGRATION: "before an update",
    Reason.RESTORE: "before a restore",
    Reason.MERGE: "before players were merged",
    Reason.ADDING: "before a backup's games were added",
    Reason.LOSS: "the last before the games went missing",
}


@blueprint.get("/backup")
@needs(Role.HOST)
def copy() -> Response:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / f"scorekeeper-{datetime.date.today()}.db"
        if store().connections.is_in_place:
            back_up(store().folder, file)
        else:
            store().connections.copy_to(file)
        return download(file.read_bytes(), file.name, "application/vnd.sqlite3")


@blueprint.get("/backups")
@needs(Role.HOST)
def page(error: str = "") -> str:
    if field("name") and not error:
        return _preview(field("name"))
    folder = store().folder.path.resolve()
    return render_template(
        "book/backups.html",
        backups=store().shelf.all(),
        reasons=_REASONS,
        folder=folder,
        megabytes=LARGEST_BACKUP >> 20,
        command=command_line("restore", "FILE", "--data", folder),
        error=error,
    )


def _preview(name: str) -> str:
    restoring, with_ids = store().shelf.preview(name), store().listings.with_ids
    try:
        plan, error = store().shelf.preview_merge(name), ""
    except UnreadableBackup as unreadable:
        plan, error = Plan(), str(unreadable)
    differing = plan.differences[:_GAMES_SHOWN]
    return render_template(
        "book/restore.html",
        error=error,
        can_add=plan.changes_anything,
        lines=lines_of(plan),
        differing=[(game, each.is_kept) for each in differing for game in with_ids([each.game_id])],
        differences=len(plan.differences),
        restoring=restoring,
        is_upload=restoring.backup.reason == Reason.UPLOAD,
        gone=with_ids(restoring.gone[:_GAMES_SHOWN]),
        set_back=with_ids(restoring.changed[:_GAMES_SHOWN]),
    )


@blueprint.post("/backups/upload")
@needs(Role.HOST)
def upload() -> ResponseReturnValue:
    return offer_to_restore(request.files.get("backup"))


def offer_to_restore(file: FileStorage | None) -> ResponseReturnValue:
    try:
        if not file:
            raise ScorekeeperError("Choose a backup first. Its name ends in .db.")
        return see("backups.page", name=store().shelf.take_in(file.stream, str(file.filename)))
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)


@blueprint.post("/backups/restore")
@needs(Role.HOST)
def restore() -> ResponseReturnValue:
    try:
        store().shelf.restore(field("name"))
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return see("home.page", "The backup is restored. What it replaced is kept under Backups.")


@blueprint.post("/backups/merge")
@needs(Role.HOST)
def merge() -> ResponseReturnValue:
    try:
        plan = store().shelf.merge(field("name"))
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return see("home.page", outcome_of(plan))


@blueprint.post("/backups/put-back")
@needs(Role.HOST)
def put_back() -> ResponseReturnValue:
    store().connections.put_back()
    return see("home.page", "Every game is back in its place. Taps that were waiting on phones will now be saved.")


@blueprint.post("/backups/start-afresh")
@needs(Role.HOST)
def start_afresh() -> ResponseReturnValue:
    stop_missing_games(store().folder)
    return see("home.page", "Starting afresh. The old games stay under Backups.")

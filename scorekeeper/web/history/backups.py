"""Backups: downloading one, adding its games, or restoring it."""

import tempfile
from pathlib import Path

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.formats.text import LARGEST_FILE, is_database
from scorekeeper.invocation import command_line
from scorekeeper.local_time import local_now
from scorekeeper.store.backup_contents import UnreadableBackup, read_backup
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.database.startup import stop_missing_games
from scorekeeper.sync.backups import BackupPlan, add_backup
from scorekeeper.web.access import Role, needs
from scorekeeper.web.downloads import download
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.guards import LARGEST_BACKUP
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import store

from .choices import CHANGED_MEANWHILE, choices_made, has_changed_since_shown
from .import_previews import previews_of, show

blueprint = Blueprint("backups", __name__)
_GAMES_SHOWN = 5
_REASONS = {
    Reason.MIGRATION: "before an update",
    Reason.RESTORE: "before a restore",
    Reason.MERGE: "before players were merged",
    Reason.ADDING: "before games were added or replaced",
    Reason.LOSS: "the last before the games went missing",
}


@blueprint.get("/backup")
@needs(Role.MEMBER)
def copy() -> Response:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / f"scorekeeper-{local_now():%Y-%m-%d-%H%M}.db"
        store().backups.hand_out(file)
        return download(file.read_bytes(), file.name, "application/vnd.sqlite3")


@blueprint.get("/backups")
@needs(Role.MEMBER)
def page(error: str = "") -> str:
    # Back may ask for an upload that has since been used and cleared away.
    if not error and store().backups.has(field("name")):
        return _preview(field("name"))
    folder = store().folder.path.resolve()
    return render_template(
        "history/backups.html",
        backups=store().backups.all(),
        reasons=_REASONS,
        folder=folder,
        megabytes=LARGEST_BACKUP >> 20,
        command=command_line("restore", "FILE", "--data", folder),
        error=error,
    )


def _preview(name: str, error: str = "") -> str:
    restoring = store().backups.preview(name)
    with_ids = store().listings.with_ids
    plan = None
    try:
        plan = BackupPlan(store(), read_backup(store().backups.path_of(name)))
    except UnreadableBackup as unreadable:
        error = str(unreadable)
    return render_template(
        "history/restore.html",
        error=error,
        plan=plan,
        restoring=restoring,
        is_upload=restoring.backup.reason == Reason.UPLOAD,
        gone=with_ids(restoring.gone[:_GAMES_SHOWN]),
        set_back=with_ids(restoring.changed[:_GAMES_SHOWN]),
    )


@blueprint.post("/backups/upload")
@needs(Role.MEMBER)
def upload() -> ResponseReturnValue:
    if file := request.files.get("backup"):
        data = file.read(LARGEST_FILE + 1)
        if not is_database(data) and (previews := previews_of(str(file.filename), data))[0].is_a_game:
            return show(previews)
        file.seek(0)
    return offer_to_restore(file)


def offer_to_restore(file: FileStorage | None) -> ResponseReturnValue:
    try:
        if not file:
            raise ScorekeeperError("Choose a backup first. Its name ends in .db.")
        return redirect_to("backups.page", name=store().backups.take_in(file.stream, str(file.filename)))
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)


@blueprint.post("/backups/restore")
@needs(Role.OWNER)
def restore() -> ResponseReturnValue:
    try:
        store().backups.restore(field("name"))
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return redirect_to("home.page", "The backup is restored. What it replaced is kept under Backups.")


@blueprint.post("/backups/merge")
@needs(Role.MEMBER)
def merge() -> ResponseReturnValue:
    try:
        backup = read_backup(store().backups.path_of(field("name")))
        with store().connections.writing():
            if has_changed_since_shown(BackupPlan(store(), backup).arrivals):
                return _preview(field("name"), CHANGED_MEANWHILE), 409
            _, outcome = add_backup(store(), backup, choices_made())
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    return redirect_to("home.page", outcome)


@blueprint.post("/backups/start-afresh")
@needs(Role.OWNER)
def start_afresh() -> ResponseReturnValue:
    stop_missing_games(store().folder)
    return redirect_to("home.page", "Starting fresh. The old games stay under Backups.")

"""Backups: downloading one, adding its games, or restoring it."""

import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.formats.text import LARGEST_FILE, is_database
from scorekeeper.invocation import command_line
from scorekeeper.local_time import local_now
from scorekeeper.store import Store
from scorekeeper.store.backup_contents import UnreadableBackup, read_backup
from scorekeeper.store.backup_folder import RestorePreview
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.database.startup import stop_missing_games
from scorekeeper.sync.arrival import ChangedMeanwhile, CopyChoice
from scorekeeper.sync.backups import BackupPlan, PlanView, add_backup
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field
from scorekeeper.web.guards import LARGEST_BACKUP
from scorekeeper.web.hosting import Busy
from scorekeeper.web.save import redirect_to
from scorekeeper.web.services import services, store

from .choices import choices_made, marks_seen
from .group import group_word
from .import_previews import previews_of_files, show
from .jobs import in_the_reader

blueprint = Blueprint("backups", __name__)
_GAMES_SHOWN = 5
_REASONS = {
    Reason.MIGRATION: "before an update",
    Reason.RESTORE: "before a restore",
    Reason.MERGE: "before players were merged",
    Reason.ADDING: "before games were added or replaced",
    Reason.LOSS: "the last before the games went missing",
}


@dataclass(frozen=True)
class _BackupPreview:
    restoring: RestorePreview
    plan: PlanView | None
    problem: str = ""
    """Why it has no plan."""


@blueprint.get("/backup")
@needs(Role.MEMBER)
def copy() -> Response:
    name = f"scorekeeper-{local_now():%Y-%m-%d-%H%M}.db"
    with tempfile.TemporaryDirectory() as folder, ExitStack() as unless_sent:
        made = Path(folder) / name
        in_the_reader(_hand_out, made)
        # It takes no memory while a slow phone fetches it, and is gone once it is closed.
        file = unless_sent.enter_context(tempfile.TemporaryFile())
        with made.open("rb") as original:
            shutil.copyfileobj(original, file)
        file.seek(0)
        response = send_file(file, "application/vnd.sqlite3", True, name, conditional=False, max_age=0)
        response.content_length = made.stat().st_size
        unless_sent.pop_all()
    return response


@blueprint.get("/backups")
@needs(Role.MEMBER)
def page() -> ResponseReturnValue:
    # Back may ask for an upload that has since been used and cleared away.
    if not store().backups.has(field("name")):
        return _listing()
    try:
        return _preview(field("name"))
    except ScorekeeperError as error:
        return _refusal(error, field("name"))


def _listing(error: str = "") -> str:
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


def _refusal(error: ScorekeeperError, name: str = "") -> ResponseReturnValue:
    """An upload that only has to wait its turn is kept, so that reloading the page works."""
    if _can_only_be_added(name) and not isinstance(error, Busy):
        store().backups.drop_uploads()
    return _listing(str(error)), status_of(error)


def _can_only_be_added(name: str) -> bool:
    return services().edition.is_hosted and store().backups.is_upload(name)


def _preview(name: str, error: str = "") -> str:
    preview = in_the_reader(_look_at, name)
    if _can_only_be_added(name) and not (preview.plan and preview.plan.has_news):
        store().backups.drop_uploads()
    restoring = preview.restoring
    with_ids = store().listings.with_ids
    return render_template(
        "history/restore.html",
        error=preview.problem or error,
        plan=preview.plan,
        restoring=restoring,
        is_upload=store().backups.is_upload(name),
        gone=with_ids(restoring.gone[:_GAMES_SHOWN]),
        set_back=with_ids(restoring.changed[:_GAMES_SHOWN]),
    )


@blueprint.post("/backups/upload")
@needs(Role.MEMBER)
def upload() -> ResponseReturnValue:
    if file := request.files.get("backup"):
        data = file.read(LARGEST_FILE + 1)
        if not is_database(data):
            previews = in_the_reader(previews_of_files, [(str(file.filename), data)], group_word())
            if previews[0].is_a_game:
                return show(previews)
        file.seek(0)
    return offer_to_add(file)


def offer_to_add(file: FileStorage | None) -> ResponseReturnValue:
    try:
        if not file:
            raise ScorekeeperError("Choose a backup first. Its name ends in .db.")
        name = store().backups.take_in(file.stream)
        in_the_reader(_check, name, str(file.filename))
    except ScorekeeperError as error:
        store().backups.drop_uploads()
        return _refusal(error)
    return redirect_to("backups.page", name=name)


@blueprint.post("/backups/restore")
@needs(Role.OWNER)
def restore() -> ResponseReturnValue:
    if _can_only_be_added(field("name")):
        return _listing("A file's games can be added to this group's. It can't replace them."), 422
    try:
        # A tap or a new link that came between the backup of what is here and the restore would be in neither.
        with store().connections.without_writers():
            in_the_reader(_restore, field("name"))
    except ScorekeeperError as error:
        return _refusal(error)
    return redirect_to("home.page", "The backup is restored. What it replaced is kept under Backups.")


@blueprint.post("/backups/merge")
@needs(Role.MEMBER)
def merge() -> ResponseReturnValue:
    try:
        outcome = in_the_reader(_add, field("name"), choices_made(), marks_seen())
    except ChangedMeanwhile as error:
        return _preview(field("name"), str(error)), 409
    except ScorekeeperError as error:
        return _refusal(error, field("name"))
    return redirect_to("home.page", outcome)


@blueprint.post("/backups/start-afresh")
@needs(Role.OWNER)
def start_afresh() -> ResponseReturnValue:
    stop_missing_games(store().folder)
    return redirect_to("home.page", "Starting fresh. The old games stay under Backups.")


def _hand_out(own: Store, target: Path) -> None:
    own.backups.hand_out(target)


def _check(own: Store, name: str, known_as: str) -> None:
    own.backups.check(name, known_as)


def _look_at(own: Store, name: str) -> _BackupPreview:
    try:
        plan = PlanView.of(BackupPlan(own, read_backup(own.backups.path_of(name))))
    except UnreadableBackup as error:
        return _BackupPreview(own.backups.preview(name), None, str(error))
    return _BackupPreview(own.backups.preview(name), plan)


def _add(own: Store, name: str, choices: Mapping[str, CopyChoice], seen: Mapping[str, str]) -> str:
    _, outcome = add_backup(own, read_backup(own.backups.path_of(name)), choices, seen=seen)
    return outcome


def _restore(own: Store, name: str) -> None:
    own.backups.restore(name)

"""Erases the groups whose time is up."""

import datetime
import logging

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.database.backups import remove_leftovers
from scorekeeper.store.entries import now
from scorekeeper.store.group import GroupSurvey, survey

from .context import Host
from .group import is_past_restoring

DAYS_FOR_A_FIRST_HAND = 30
"""A group that has never scored one goes when nothing in it has changed for this long."""

_log = logging.getLogger(__name__)


def last_change_of(found: GroupSurvey) -> datetime.datetime:
    return datetime.datetime.fromisoformat(found.last_change or found.record.created).astimezone()


def expire(host: Host, group_id: str) -> None:
    """One that was idle for `keep_idle_days` is only deleted, so its owner can still bring it back."""
    folders = host.folders
    keep_idle_days = host.options.keep_idle_days
    try:
        remove_leftovers(folders.folder_of(group_id))
        found = survey(folders.folder_of(group_id).database)
        idle_days = (datetime.datetime.now(datetime.UTC) - last_change_of(found)).days
        if found.record.deleted:
            if is_past_restoring(found.record.deleted):
                folders.erase(group_id)
                _log.info("Erased group %s, which had been deleted.", group_id)
        elif not found.has_scored and idle_days >= DAYS_FOR_A_FIRST_HAND:
            folders.erase(group_id)
            _log.info("Erased group %s, which never scored a hand.", group_id)
        elif keep_idle_days is not None and idle_days >= keep_idle_days:
            with host.open_groups.using(group_id) as group:
                group.change(deleted=now())
            _log.info("Deleted group %s, which was idle.", group_id)
    except ScorekeeperError as error:
        _log.warning("Group %s was left as it is: %s.", group_id, type(error).__name__)

"""One group that is open: its store, its links, and its share of the workers."""

import datetime
import threading
from dataclasses import replace
from typing import Any

from scorekeeper.store import Store
from scorekeeper.web.hosting import Hosting
from scorekeeper.web.services import Services

DAYS_TO_RESTORE = 30


def last_moment_to_restore(deleted: str) -> datetime.datetime:
    return datetime.datetime.fromisoformat(deleted) + datetime.timedelta(days=DAYS_TO_RESTORE)


def is_past_restoring(deleted: str) -> bool:
    return bool(deleted) and last_moment_to_restore(deleted) < datetime.datetime.now(datetime.UTC)


class Group(Services):
    def __init__(self, group_id: str, store: Store, hosting: Hosting) -> None:
        super().__init__(store, hosting)
        self.id = group_id
        self.record = store.group.load()
        """Kept here because every request needs it. Nothing but `change` alters it."""
        self._changing = threading.Lock()

    def group_links(self) -> dict[str, str]:
        return {"owner": self.record.owner_link, "member": self.record.member_link, "watch": self.record.watch_link}

    def change(self, **fields: Any) -> None:
        with self._changing:
            record = replace(self.record, **fields)
            self.store.group.save(record)
            self.record = record

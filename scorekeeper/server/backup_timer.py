"""Backs up at the start, now and then, and at the end."""

import logging
import threading

from scorekeeper.store import Store
from scorekeeper.store.errors import StoreError

SECONDS_BETWEEN_BACKUPS = 15 * 60


class BackupTimer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        self._back_up()
        while not self._stopping.is_set():
            self._stopping.wait(SECONDS_BETWEEN_BACKUPS)
            self._back_up()

    def _back_up(self) -> None:
        try:
            self._store.backups.keep_up()
        except StoreError as error:
            logging.getLogger(__name__).warning("The automatic backup failed. %s", error)

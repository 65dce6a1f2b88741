"""A host's log, which holds no links, names or visitors' addresses."""

import logging
import traceback
from typing import Any


class _WithoutMessagesOfErrors(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """An exception's own message may quote whatever it was working on, such as a player's name."""
        kind, _, frames = ei
        return "".join([*traceback.format_tb(frames), kind.__name__])


def log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutMessagesOfErrors("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger(__package__).setLevel(logging.INFO)

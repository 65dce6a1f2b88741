"""A calendar month or year."""

import calendar
import datetime
import re
from dataclasses import dataclass

from scorekeeper.engine.errors import ScorekeeperError


@dataclass(frozen=True)
class Period:
    year: int
    month: int | None = None

    @classmethod
    def read(cls, text: str) -> "Period":
        """Reads what `key` gives."""
        found = re.fullmatch(r"(?!0000)([0-9]{4})(?:-(0[1-9]|1[0-2]))?", text)
        if not found:
            raise ScorekeeperError("Choose a month like 2027-03, or a year like 2027.")
        return cls(int(found[1]), int(found[2]) if found[2] else None)

    @property
    def key(self) -> str:
        return f"{self.year:04}-{self.month:02}" if self.month else f"{self.year:04}"

    @property
    def name(self) -> str:
        return f"{self.first:%B} {self.year}" if self.month else str(self.year)

    @property
    def first(self) -> datetime.date:
        return datetime.date(self.year, self.month or 1, 1)

    @property
    def last(self) -> datetime.date:
        month = self.month or 12
        return datetime.date(self.year, month, calendar.monthrange(self.year, month)[1])

    def moved_to(self, day: datetime.date) -> "Period":
        """Returns the period of the same length that holds the day."""
        return Period(day.year, day.month if self.month else None)

"""What a merge would do. The preview shows this plan, and the merge carries it out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from .copies import Copy, Row
from .differences import Difference, Update
from .events import EventArrival


class Fate(Enum):
    """Of a game in the backup."""

    NEW = auto()
    LATER = auto()
    """The copy here gets more entries."""
    FULLER = auto()
    """It takes the place of a copy that has another log, and that it has gone on from."""
    CORRECTED = auto()
    """The two copies have parted, and agree once each has the other's corrections."""
    DIFFERS = auto()
    TWICE = auto()
    """It is here by its log and as a record, and one holds all that the other does."""
    KNOWN = auto()
    DELETED_HERE = auto()
    FOR_THE_BIN = auto()
    """It is in the backup's bin, and brings something to the bin here."""
    PASSED_OVER = auto()
    """It is in the backup's bin, and brings nothing."""


@dataclass
class Plan:
    choices: Mapping[str, bool] = field(default_factory=dict)
    """By a game's id in the backup, whether the host wants the copy here to count."""
    put_aside: set[Copy] = field(default_factory=set)
    """Copies here that the backup has in its bin, which is where a choice that was made there has left them."""
    fates: Counter[Fate] = field(default_factory=Counter)
    differences: list[Difference] = field(default_factory=list)
    asked_about: set[Copy] = field(default_factory=set)
    rules: dict[str, str] = field(default_factory=dict)
    progress: list[tuple[str, ...]] = field(default_factory=list)
    events: list[EventArrival] = field(default_factory=list)
    arrivals: list[Copy] = field(default_factory=list)
    additions: dict[Copy, list[Row]] = field(default_factory=dict)
    corrections: dict[Copy, list[Row]] = field(default_factory=dict)
    """For a copy that counts, from the one that it displaces. They follow its additions."""
    updates: list[Update] = field(default_factory=list)
    continued_by: dict[Copy, Copy] = field(default_factory=dict)
    """For a copy here, the backup's that has more play."""
    bin: dict[Copy, bool] = field(default_factory=dict)
    """Copies that go into the bin, or come out."""
    successors: dict[Copy, Copy] = field(default_factory=dict)
    """For a copy that goes to the bin, the one that takes its place."""
    homes: dict[str, Copy] = field(default_factory=dict)
    """By its id in the backup, the copy that stands for each game."""

    @property
    def changes_anything(self) -> bool:
        is_swapped = any(copy.binned != binned for copy, binned in self.bin.items())
        has_extras = self.rules or self.progress or any(event.rows for event in self.events)
        return bool(self.arrivals or self.additions or self.corrections or has_extras or is_swapped)

    def rows_for(self, copy: Copy) -> list[Row]:
        return [*self.additions.get(copy, ()), *self.corrections.get(copy, ())]

    def is_binned(self, copy: Copy) -> bool:
        return self.bin.get(copy, copy.binned)

    def is_in_history(self, copy: Copy) -> bool:
        """Of one that was here already."""
        return not (self.is_binned(copy) or copy in self.arrivals)

    def at_its_fullest(self, copy: Copy) -> Copy:
        return self.continued_by.get(copy, copy)

    def in_place_of(self, copy: Copy) -> Copy:
        while copy in self.successors:
            copy = self.successors[copy]
        return copy

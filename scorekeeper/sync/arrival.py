"""The one rule for whatever comes in a file or a backup: it is new, the same, further on, behind or different."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import count
from scorekeeper.store.entries import EntryRow
from scorekeeper.store.fingerprints import digest


class Relation(StrEnum):
    """How the copy that arrives stands to the one that is stored."""

    NEW = "new"
    SAME = "same"
    FURTHER_ON = "further on"
    BEHIND = "behind"
    DIFFERENT = "different"

    @classmethod
    def of(cls, *, has_all: bool, adds_nothing: bool) -> "Relation":
        """Goes by whether it has all that the stored copy has, and whether it has nothing else."""
        if has_all:
            return cls.SAME if adds_nothing else cls.FURTHER_ON
        return cls.BEHIND if adds_nothing else cls.DIFFERENT

    @classmethod
    def of_parts(cls, parts: Iterable["Relation"]) -> "Relation":
        changed = set(parts) - {cls.SAME}
        return cls.of(has_all=changed <= {cls.FURTHER_ON}, adds_nothing=changed <= {cls.BEHIND})

    @classmethod
    def of_histories(cls, stored: Sequence[EntryRow], arriving: Sequence[EntryRow]) -> "Relation | None":
        """Returns None unless one history starts with the whole of the other. A file has no history."""
        if not arriving or any(one.stamp != other.stamp for one, other in zip(stored, arriving, strict=False)):
            return None
        return cls.of(has_all=len(arriving) >= len(stored), adds_nothing=len(arriving) <= len(stored))


class CopyChoice(StrEnum):
    KEEP = "keep"
    """Change nothing."""
    TAKE = "take"
    """Store it, or put it in place of the stored copy if it is further on or different."""
    BOTH = "both"
    """Store it as another game."""


@dataclass(frozen=True)
class CopySummary:
    """One of two copies, as the user sees it to choose."""

    totals: list[tuple[str, int]]
    progress: str
    only_here: list[str]
    """What it says that the other copy does not."""


@dataclass(frozen=True)
class ArrivalView:
    """What a page shows of an `Arrival`. It needs no store, so a worker can hand it back."""

    noun: str
    identity: str
    title: str
    relation: Relation
    stored_id: str | None
    is_binned: bool
    is_different: bool
    has_news: bool
    mark: str
    summaries: tuple[CopySummary, CopySummary] | None
    """Only where there are two copies to choose between."""


class ChangedMeanwhile(ScorekeeperError):
    def __init__(self) -> None:
        super().__init__("Nothing was stored, because more was entered here while you were looking. Choose again.")


class Arrival(ABC):
    """A game or tournament from a file or a backup, beside the stored copy if there is one."""

    noun: str
    identity: str
    relation: Relation
    stored_id: str | None
    is_binned: bool
    """Whether the stored copy is in the bin. Taking the arrival brings it out."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summaries(self) -> tuple[CopySummary, CopySummary]:
        """Returns the stored copy and the arriving one, side by side."""

    @abstractmethod
    def carry_out(self, choice: CopyChoice) -> str:
        """Returns the id of the stored copy. The caller has held the write lock since it made this arrival."""

    @property
    def mark(self) -> str:
        """Differs whenever a choice between the two copies would be put differently."""
        shown = self.summaries() if self.is_different else None
        return digest(repr((self.relation, shown)))

    @property
    def is_different(self) -> bool:
        return self.relation == Relation.DIFFERENT

    @property
    def has_news(self) -> bool:
        """Whether taking it would change anything."""
        return self.is_binned or self.relation not in (Relation.SAME, Relation.BEHIND)

    def view(self) -> ArrivalView:
        is_a_choice = self.relation in (Relation.DIFFERENT, Relation.FURTHER_ON)
        return ArrivalView(
            self.noun,
            self.identity,
            self.title,
            self.relation,
            self.stored_id,
            self.is_binned,
            self.is_different,
            self.has_news,
            self.mark,
            self.summaries() if is_a_choice else None,
        )

    def decide(self, chosen: CopyChoice | None) -> CopyChoice:
        """Whatever is different stays as it is unless the user has chosen. Anything else is taken."""
        if self.is_different:
            return chosen or CopyChoice.KEEP
        return CopyChoice.KEEP if chosen == CopyChoice.KEEP and self.stored_id else CopyChoice.TAKE

    def outcome(self, choice: CopyChoice) -> str:
        """Says what became of it, as in "stored" or "brought up to date"."""
        if self.relation == Relation.NEW or choice == CopyChoice.BOTH:
            return "stored"
        if choice == CopyChoice.KEEP:
            return "left as before"
        if self.is_different:
            return "replaced"
        if self.is_binned:
            return "taken out of the Trash"
        return "brought up to date" if self.relation == Relation.FURTHER_ON else "already stored"


def has_changed_since(seen: Mapping[str, str], arrivals: Iterable[Arrival]) -> bool:
    """A choice holds only for the copies that the user saw. `seen` has their marks, by identity."""
    for arrival in arrivals:
        mark = seen.get(arrival.identity)
        if mark and arrival.is_different and mark != arrival.mark:
            return True
    return False


def outcome_counts(kinds: Iterable[tuple[str, str]]) -> list[str]:
    """Turns two of ("game", "stored") into "2 games stored"."""
    return [f"{count(number, noun)} {what}" for (noun, what), number in Counter(kinds).items()]

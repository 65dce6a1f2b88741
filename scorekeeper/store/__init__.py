"""Games on disk, in SQLite."""

from pathlib import Path

from .backup_folder import BackupFolder
from .careers import Careers
from .database.connection import Connections
from .database.folder import DataFolder
from .errors import DatabaseGone
from .event_links import EventLinks
from .games import Games
from .group import GroupRecords
from .house_rules import HouseRules
from .links import Links
from .listings import Listings
from .next_games import NextGames
from .nights import Nights
from .players import Players
from .practice import Practices
from .ratings import Ratings
from .reviews import Reviews
from .tournaments.agreements import Agreements
from .tournaments.events import Events
from .tournaments.match_games import MatchGames
from .tournaments.seasons import Seasons


class Store:
    def __init__(
        self,
        path: Path | None = None,
        *,
        write_ahead: bool = True,
        largest: int | None = None,
        may_be_slow: bool = True,
    ) -> None:
        """`Connections` explains the options."""
        self.folder = DataFolder.prepare(path)
        self.connections = Connections(self.folder, write_ahead=write_ahead, largest=largest, may_be_slow=may_be_slow)
        self.games = Games(self.connections)
        self.links = Links(self.connections)
        self.nights = Nights(self.connections)
        self.careers = Careers(self.connections)
        self.ratings = Ratings(self.connections, self.careers)
        self.reviews = Reviews(self.connections)
        self.next_games = NextGames(self.connections, self.games)
        self.match_games = MatchGames(self.connections, self.games)
        self.events = Events(self.connections, self.match_games)
        self.listings = Listings(self.connections, self.events)
        self.agreements = Agreements(self.connections, self.games, self.events)
        self.seasons = Seasons(self.connections, self.events)
        self.event_links = EventLinks(self.connections)
        self.players = Players(self.connections, self.careers, self.games, self.events)
        self.house_rules = HouseRules(self.connections)
        self.practices = Practices(self.connections)
        self.group = GroupRecords(self.connections)
        self.backups = BackupFolder(self.connections)

    def rest(self) -> None:
        """Frees the memory that is quickest to fill again. A tournament's pages still follow its finished games."""
        self.connections.rest()
        if not self.events.has_any_in_memory:
            self.games.forget_finished()

    def close(self) -> None:
        self.connections.close()

    def __reduce__(self) -> tuple[object, ...]:
        """Handed to a worker, it opens the same folder there, under the same limit."""
        return _opened_again, (self.folder, self.connections.largest)


def _opened_again(folder: DataFolder, largest: int | None) -> Store:
    # A group that was erased while its job waited must not come back as an empty one.
    if not folder.database.exists():
        raise DatabaseGone
    return Store(folder.path, largest=largest)

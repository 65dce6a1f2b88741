"""The stored form, a step at a time. A released migration is never edited.

A version refuses a database that has a migration it does not know. So every change to what is stored needs one, if
only an empty one: a new setting, for instance.
"""

from collections.abc import Sequence

from sqlite_utils import Database, Migrations

from scorekeeper.engine.rules.table import LONGEST_NAME
from scorekeeper.engine.typed import name_key
from scorekeeper.local_time import in_zone, zone_name
from scorekeeper.store.summaries import rebuild_summaries

from . import format_9

migrations = Migrations("scorekeeper")

_FIRST_TABLES = (
    # Everything from `version` on is a cache of the entries, rewritten with each one.
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        origin TEXT NOT NULL UNIQUE,
        rematch_of TEXT REFERENCES games (id),
        created TEXT NOT NULL,
        binned INTEGER NOT NULL DEFAULT 0,
        version INTEGER NOT NULL DEFAULT 0,
        last_key TEXT NOT NULL DEFAULT '',
        updated TEXT NOT NULL DEFAULT '',
        day TEXT NOT NULL DEFAULT '',
        finished INTEGER NOT NULL DEFAULT 0,
        fingerprint TEXT NOT NULL DEFAULT '',
        search TEXT NOT NULL DEFAULT '',
        summary TEXT NOT NULL DEFAULT ''
    )""",
    "CREATE INDEX games_by_update ON games (binned, finished, updated)",
    "CREATE INDEX games_by_day ON games (binned, day, number, search)",
    "CREATE INDEX games_by_fingerprint ON games (fingerprint)",
    "CREATE INDEX games_by_parent ON games (rematch_of)",
    """CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games (id),
        version INTEGER NOT NULL,
        key TEXT NOT NULL,
        at TEXT NOT NULL,
        author TEXT NOT NULL,
        text TEXT NOT NULL,
        change TEXT NOT NULL,
        PRIMARY KEY (game, version)
    ) WITHOUT ROWID""",
    "CREATE TRIGGER entries_stay BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER entries_remain BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    # A rematch inherits its parent's links, so one token can have a row for several games.
    """CREATE TABLE links (
        token TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games (id),
        role TEXT NOT NULL,
        inherited INTEGER NOT NULL,
        PRIMARY KEY (game, token)
    ) WITHOUT ROWID""",
    "CREATE INDEX links_by_token ON links (token)",
    # A cache: one row for each named player and each named partnership of a game that is not in the bin.
    """CREATE TABLE results (
        kind TEXT NOT NULL, who TEXT NOT NULL, game INTEGER NOT NULL REFERENCES games (number),
        name TEXT NOT NULL, day TEXT NOT NULL, team INTEGER NOT NULL,
        finished INTEGER NOT NULL, won INTEGER NOT NULL, lost INTEGER NOT NULL, comeback INTEGER NOT NULL,
        hands INTEGER NOT NULL, bags INTEGER NOT NULL, contracts INTEGER NOT NULL, made INTEGER NOT NULL,
        bids INTEGER NOT NULL, tricks_bid INTEGER NOT NULL, counts INTEGER NOT NULL, tricks INTEGER NOT NULL,
        nils INTEGER NOT NULL, nils_made INTEGER NOT NULL,
        blind_nils INTEGER NOT NULL, blind_nils_made INTEGER NOT NULL,
        PRIMARY KEY (kind, who, game)
    ) WITHOUT ROWID""",
    "CREATE INDEX results_by_game ON results (game, kind, team, won)",
    "CREATE TABLE house_rules (key TEXT PRIMARY KEY, name TEXT NOT NULL, settings TEXT NOT NULL)",
)


@migrations(name="001_first_tables")
def _first_tables(db: Database) -> None:
    for statement in _FIRST_TABLES:
        db.execute(statement)


@migrations(name="002_fingerprints_without_defaults")
def _fingerprints_without_defaults(db: Database) -> None:
    """Fingerprints no longer hash the settings that are at their defaults."""


@migrations(name="003_real_tables")
def _real_tables(db: Database) -> None:
    """Entries gain starting scores, substitutes, points-only hands and nine settings. Games gain these columns."""
    # The names of those who have next, as JSON. It is no cache: nothing else holds it.
    db.execute("ALTER TABLE games ADD COLUMN waiting TEXT NOT NULL DEFAULT '[]'")
    for cached in ("dated", "played_from", "played_until", "last_entered"):
        db.execute(f"ALTER TABLE games ADD COLUMN {cached} TEXT NOT NULL DEFAULT ''")
    db.execute("CREATE INDEX games_by_night ON games (binned, dated, played_from)")
    db.execute("CREATE INDEX games_by_entry ON games (binned, finished, last_entered, dated)")


@migrations(name="004_merges_and_last_change")
def _merges_and_last_change(db: Database) -> None:
    """Entries gain hands merged from another phone, and renames that Undo passes over."""
    db.execute("CREATE TABLE last_change (mark TEXT NOT NULL, at TEXT NOT NULL)")
    db.execute("INSERT INTO last_change VALUES ('', '')")


@migrations(name="005_piles")
def _piles(db: Database) -> None:
    """Entries gain piles of books, and penalties against a team."""


@migrations(name="006_practice")
def _practice(db: Database) -> None:
    for name, columns, key in (
        ("games", "kind TEXT NOT NULL, version INTEGER NOT NULL, game TEXT NOT NULL, details TEXT NOT NULL", "kind"),
        ("results", "kind TEXT NOT NULL, name TEXT NOT NULL, result TEXT NOT NULL", "kind, name"),
        ("choices", "name TEXT NOT NULL, choice TEXT NOT NULL", "name"),
    ):
        db.execute(f"CREATE TABLE practice_{name} (learner TEXT NOT NULL, {columns}, PRIMARY KEY (learner, {key}))")


_EVENT_TABLES = (
    # Everything from `version` on is a cache of the entries.
    """CREATE TABLE events (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        origin TEXT NOT NULL UNIQUE,
        created TEXT NOT NULL,
        binned INTEGER NOT NULL DEFAULT 0,
        version INTEGER NOT NULL DEFAULT 0,
        last_key TEXT NOT NULL DEFAULT '',
        title TEXT NOT NULL DEFAULT '',
        day TEXT NOT NULL DEFAULT '',
        teams INTEGER NOT NULL DEFAULT 0,
        state TEXT NOT NULL DEFAULT '',
        finished INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE event_entries (
        event TEXT NOT NULL REFERENCES events (id),
        version INTEGER NOT NULL,
        key TEXT NOT NULL,
        at TEXT NOT NULL,
        author TEXT NOT NULL,
        text TEXT NOT NULL,
        step TEXT NOT NULL,
        patch TEXT NOT NULL,
        PRIMARY KEY (event, version)
    )""",
    "CREATE INDEX event_entries_by_key ON event_entries (event, key)",
    "CREATE TRIGGER event_entries_stay BEFORE UPDATE ON event_entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER event_entries_remain BEFORE DELETE ON event_entries BEGIN SELECT RAISE(ABORT, 'append only'); END",
    """CREATE TABLE event_links (
        token TEXT NOT NULL UNIQUE,
        event TEXT NOT NULL REFERENCES events (id),
        table_number INTEGER NOT NULL,
        PRIMARY KEY (event, table_number)
    )""",
    """CREATE TABLE event_games (
        game TEXT NOT NULL PRIMARY KEY REFERENCES games (id),
        event TEXT NOT NULL REFERENCES events (id),
        match TEXT NOT NULL,
        locked INTEGER NOT NULL,
        UNIQUE (event, match)
    ) WITHOUT ROWID""",
    "CREATE INDEX event_games_in_play ON event_games (event, locked)",
)


@migrations(name="007_events")
def _events(db: Database) -> None:
    """Entries also gain a reported result, and a call of time that Undo passes over."""
    for statement in _EVENT_TABLES:
        db.execute(statement)


@migrations(name="008_fair_results")
def _fair_results(db: Database) -> None:
    """Tournaments gain absences, a waiting line and a new losers' side. A game's set-up gains its placeholders.

    An entry made out of turn keeps its aim. A name is now the same with either apostrophe.
    """
    _key_house_rules_anew(db)


def _key_house_rules_anew(db: Database, presets: Sequence[str] = ()) -> None:
    """Of two names that are now the same, the second gets a number. So does one that a new preset has taken."""
    saved = db.execute("SELECT name, settings FROM house_rules ORDER BY key").fetchall()
    # Free names first, so that no numbered name takes one.
    saved.sort(key=lambda row: name_key(row[0]) in presets)
    taken = set(presets)
    db.execute("DELETE FROM house_rules")
    for name, settings in saved:
        free_name = name
        number = 1
        while name_key(free_name) in taken:
            number += 1
            ending = f" ({number})"
            free_name = name[: LONGEST_NAME - len(ending)] + ending
        taken.add(name_key(free_name))
        db.execute("INSERT INTO house_rules VALUES (?, ?, ?)", [name_key(free_name), free_name, settings])


@migrations(name="009_identities")
def _identities(db: Database) -> None:
    """Games and tournaments gain an identity, and entries of one form. Hands gain an id."""
    db.execute("DROP INDEX games_by_update")
    db.execute("ALTER TABLE games DROP COLUMN updated")
    db.execute("DROP INDEX event_entries_by_key")
    db.execute("ALTER TABLE event_entries RENAME COLUMN patch TO change")
    # Other identities that a stream answers to. `kind` is "game" or "event".
    db.execute("CREATE TABLE aliases (kind TEXT, alias TEXT, stream TEXT NOT NULL, PRIMARY KEY (kind, alias))")
    for table, entries, convert in (
        ("games", "entries", format_9.convert_games),
        ("events", "event_entries", format_9.convert_events),
    ):
        db.execute(f"ALTER TABLE {table} ADD COLUMN identity TEXT")
        db.execute(f"CREATE UNIQUE INDEX {table}_by_identity ON {table} (identity)")
        db.execute(f"DROP TRIGGER {entries}_stay")
        convert(db)
        db.execute(
            f"CREATE TRIGGER {entries}_stay BEFORE UPDATE ON {entries} BEGIN SELECT RAISE(ABORT, 'append only'); END"
        )
    db.execute("ALTER TABLE event_entries DROP COLUMN step")


@migrations(name="010_groups")
def _groups(db: Database) -> None:
    """One row in a host's group, and none anywhere else."""
    db.execute(
        """CREATE TABLE IF NOT EXISTS this_group (
        cookie_key TEXT NOT NULL, owner_link TEXT NOT NULL, member_link TEXT NOT NULL, watch_link TEXT NOT NULL,
        zone TEXT NOT NULL, created TEXT NOT NULL, name TEXT NOT NULL, has_saved_link INTEGER NOT NULL,
        deleted TEXT NOT NULL
    )"""
    )


@migrations(name="011_clubs")
def _clubs(db: Database) -> None:
    """Tournaments gain mixers, pools, longer matches, leagues, seasons and check-in, and links besides the tables'."""
    for cached in ("noun", "season", "night"):
        db.execute(f"ALTER TABLE events ADD COLUMN {cached} TEXT NOT NULL DEFAULT ''")
    # The earlier club night whose links open this one too. It is no cache.
    db.execute("ALTER TABLE events ADD COLUMN links_of TEXT")
    db.execute("CREATE INDEX events_by_links ON events (links_of)")
    db.execute("ALTER TABLE event_links RENAME TO table_links")
    db.execute(
        """CREATE TABLE event_links (
        token TEXT NOT NULL UNIQUE,
        event TEXT NOT NULL REFERENCES events (id),
        opens TEXT NOT NULL,
        PRIMARY KEY (event, opens)
    )"""
    )
    db.execute("INSERT INTO event_links SELECT token, event, table_number FROM table_links")
    db.execute("DROP TABLE table_links")


@migrations(name="012_ways_to_bid")
def _ways_to_bid(db: Database) -> None:
    """The rules gain Suicide, Whiz, Mirrors and passing, and a ruling may be for a false bid."""
    _key_house_rules_anew(db, presets=("suicide", "whiz", "mirrors"))


def upgrade(db: Database) -> None:
    """The summaries are rebuilt last, since the code that writes them knows only the newest schema."""
    migrations.apply(db)
    (zone,) = db.execute("SELECT zone FROM this_group").fetchone() or (zone_name(),)
    with in_zone(zone):
        rebuild_summaries(db)

"""Finds the stored game or tournament that one from a file or a backup is a copy of."""

from collections.abc import Iterator, Sequence

from scorekeeper.formats.record.heading import ID_OF_A_SHEET
from scorekeeper.store import Store
from scorekeeper.store.fingerprints import event_fingerprint, lineup_fingerprint
from scorekeeper.tournaments.event import Event


def games_like(store: Store, identity: str, fingerprints: Sequence[str]) -> Iterator[str | None]:
    """Yields the ids of the stored games that a game can be, the surest first, and None for each miss.

    `identity` is empty for a record with no Id. `fingerprints` are the game's own, and then those that it has had.
    """
    games = store.games
    if identity:
        yield games.with_identity(identity)
        yield games.with_alias(identity)
    if not identity or identity.startswith(ID_OF_A_SHEET):
        yield games.with_fingerprint(fingerprints[0])
        yield games.with_identity(fingerprints[0])
        yield games.with_alias(fingerprints[0])
        return
    # One of the two copies may have come in a file with no Id, and have that file's fingerprint for its identity.
    yield games.with_fingerprint(identity)
    for content in fingerprints:
        yield games.with_identity(content)


def tournaments_like(store: Store, event: Event, identity: str) -> Iterator[str | None]:
    """As `games_like`. `identity` is empty for a record with no Id."""
    events = store.events
    content = event_fingerprint(event)
    yield events.with_identity(identity or content)
    yield events.with_alias(identity or content)
    if identity:
        yield events.with_identity(content)
        yield events.with_alias(lineup_fingerprint(event))
    for listed in (*events.listed(), *events.listed(binned=True)):
        if (listed.title, listed.day) == (event.title, event.date):
            stored = events.load(listed.id, even_if_binned=True)
            if event_fingerprint(stored.event) == (identity or content):
                yield listed.id

"""Finds the stored game or tournament that one from a file or a backup is a copy of.

Nearly always that is the one with the same Id. The rest is for files that have none: typed ones, and those that
release 1.0.0 wrote. What such a file stores has the file's fingerprint for its identity.
"""

from collections.abc import Container, Iterable, Iterator, Sequence

from scorekeeper.formats.record.heading import ID_OF_A_SHEET
from scorekeeper.store import Store
from scorekeeper.store.fingerprints import event_fingerprint, lineup_fingerprint
from scorekeeper.tournaments.event import Event


def stored_game(store: Store, identity: str, fingerprints: Sequence[str], taken: Container[str]) -> str | None:
    """Returns the id of the stored copy of a game.

    `identity` is empty for a record with no Id. `fingerprints` are the game's own, and then those that it has had.
    `taken` are stored games that are known to be copies of others.
    """
    return store.games.with_identity(identity) or _first(_games_like(store, identity, fingerprints), taken)


def stored_tournament(store: Store, identity: str, event: Event, taken: Container[str]) -> str | None:
    """As `stored_game`."""
    same = store.events.with_identity(identity or event_fingerprint(event))
    return same or _first(_tournaments_like(store, identity, event), taken)


def _first(ids: Iterable[str | None], taken: Container[str]) -> str | None:
    return next((each for each in ids if each and each not in taken), None)


def _games_like(store: Store, identity: str, fingerprints: Sequence[str]) -> Iterator[str | None]:
    games = store.games
    yield games.with_alias(identity)
    if not identity or identity.startswith(ID_OF_A_SHEET):
        # This copy has no Id. The stored one has its content now, or was imported with it, or once had it.
        yield games.with_fingerprint(fingerprints[0])
        yield games.with_identity(fingerprints[0])
        yield games.with_alias(fingerprints[0])
        return
    # Another device made this copy from the stored one's file, which had no Id.
    yield games.with_fingerprint(identity)
    # Or the stored copy was made from this one's file, which had none.
    for content in fingerprints:
        yield games.with_identity(content)


def _tournaments_like(store: Store, identity: str, event: Event) -> Iterator[str | None]:
    events = store.events
    content = event_fingerprint(event)
    yield events.with_alias(identity or content)
    if identity:
        yield events.with_identity(content)
        yield events.with_alias(lineup_fingerprint(event))
    for listed in (*events.listed(), *events.listed(binned=True)):
        if (listed.title, listed.day) == (event.title, event.date):
            stored = events.load(listed.id, even_if_binned=True)
            if event_fingerprint(stored.event) == (identity or content):
                yield listed.id

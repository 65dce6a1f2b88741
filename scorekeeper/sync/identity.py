"""Finds the stored game or tournament that one from a file or a backup is a copy of."""

from collections.abc import Iterator

from scorekeeper.engine.scoring.game import Game
from scorekeeper.formats.record.heading import ID_OF_A_SHEET
from scorekeeper.store import Store
from scorekeeper.store.fingerprints import event_fingerprint, fingerprint, fingerprints_by_hand, lineup_fingerprint
from scorekeeper.tournaments.event import Event


def games_like(store: Store, game: Game) -> Iterator[str | None]:
    """Yields the ids of the stored games that this one can be, the surest first, and None for each miss."""
    games = store.games
    if game.id:
        yield games.with_identity(game.id)
        yield games.with_alias(game.id)
    if not game.id or game.id.startswith(ID_OF_A_SHEET):
        content = fingerprint(game)
        yield games.with_fingerprint(content)
        yield games.with_identity(content)
        yield games.with_alias(content)
        return
    # One of the two copies may have come in a file with no Id, and have that file's fingerprint for its identity.
    yield games.with_fingerprint(game.id)
    for content in fingerprints_by_hand(game):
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

"""Stores the taps that a phone sends: all of them or none, and never one twice."""

import json
import secrets
from dataclasses import dataclass, replace

from scorekeeper.engine.errors import GameError, ScorekeeperError
from scorekeeper.engine.log.changes import hold_to_last_hand
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.log.next_game import NextGame, rematch
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.local_time import local_today
from scorekeeper.store import Store
from scorekeeper.store.entries import TOURNAMENT, StoredGame

from .merge import Answers, TapMerge, TapQuestion
from .old_taps import read_old_outbox
from .tap import MOST_TAPS, Outbox, Tap, read_outbox


@dataclass(frozen=True)
class Receipt:
    """Without a question or a refusal, the phone can forget the taps."""

    game_id: str
    """The game that the last of them went to."""
    question: TapQuestion | None = None
    refusal: str = ""
    notice: str = ""


def receive(store: Store, game_id: str, text: str, author: str, answers: Answers) -> Receipt:
    """Delivers an outbox that has come as JSON."""
    try:
        data = json.loads(text)
        if len(data["taps"]) > MOST_TAPS:
            raise ScorekeeperError(f"At most {MOST_TAPS} taps can be sent at once.")
        is_old = "version" in data
        outbox = read_old_outbox(data, store.games.load(game_id).log) if is_old else read_outbox(data)
    except GameError as error:
        return Receipt(game_id, refusal=str(error))
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise ScorekeeperError("Those taps could not be read. Reload the page.") from None
    return deliver(store, game_id, outbox, author, answers)


def deliver(store: Store, game_id: str, outbox: Outbox, author: str, answers: Answers) -> Receipt:
    """`answers` are what the user has said to the questions of earlier receipts."""
    try:
        with store.connections.writing():
            return _deliver(store, game_id, outbox, author, answers)
    except GameError as error:
        return Receipt(game_id, refusal=str(error))


def _deliver(store: Store, game_id: str, outbox: Outbox, author: str, answers: Answers) -> Receipt:
    this_and_later = [store.games.load(each) for each in (game_id, *store.next_games.games_after(game_id))]
    stored = this_and_later[0]
    taps = _not_yet_stored(outbox.taps, this_and_later)
    if not taps:
        is_there = (game for game in this_and_later if outbox.taps and game.version_of(outbox.taps[-1].id))
        return Receipt(next(is_there, stored).id)

    later_call = _later_call_of_time(stored, outbox)
    log = stored.log.add(later_call) if later_call else stored.log
    merge = TapMerge(
        log,
        score_game(log.game, stored.sheet),
        outbox.players,
        has_next_game=len(this_and_later) > 1 and store.next_games.current(game_id) != game_id,
        may_have_next=store.games.status(game_id).event is None,
    )
    is_as_tapped = merge.play_as_tapped(taps)
    question = None if is_as_tapped else merge.merge_by_hand(taps, answers)
    if question:
        # There is no use in asking if no answer can be stored.
        store.games.check_is_open(stored, author)
        return Receipt(game_id, question)

    after = stored
    if later_call and merge.entries:
        after = store.games.extend(after, [later_call], secrets.token_hex(6), TOURNAMENT)
    if is_as_tapped:
        for tap, entry in zip(taps, merge.entries, strict=True):
            after = store.games.extend(after, [entry], tap.id, author)
    elif merge.entries:
        ids = [tap.id for tap in taps]
        if merge.for_next_game:
            ids = ids[: ids.index(merge.for_next_game[0].id)]
        after = store.games.extend(after, merge.entries, ids[-1], author)
    store.next_games.tell_of_change(stored, after)

    if merge.for_next_game:
        next_id = store.next_games.start(game_id, author, lambda waiting: _rematch(after, waiting))
        return _deliver(store, next_id, Outbox(tuple(merge.for_next_game), outbox.players), author, answers)
    return Receipt(game_id, notice=_notice(merge) if not answers else "")


def _not_yet_stored(taps: tuple[Tap, ...], games: list[StoredGame]) -> tuple[Tap, ...]:
    """A merge is stored under the id of its last tap, which stands for all the taps before it."""
    keys = {stamp.key for game in games for stamp in game.stamps}
    places = [place for place, tap in enumerate(taps, 1) if tap.id in keys]
    return taps[max(places, default=0) :]


def _later_call_of_time(stored: StoredGame, outbox: Outbox) -> Entry | None:
    """A tournament calls time on the hand that the laptop knows of. A phone that was cut off may be further on."""
    last_hand = stored.log.last_hand
    numbers = {tap.ask.hand for tap in outbox.taps}
    reached = min(max(numbers), stored.game.open_number + len(numbers) - 1)
    knew_of_it = outbox.last_hand == stored.sheet.last_hand
    if last_hand is None or reached <= last_hand or knew_of_it or stored.sheet.outcome:
        return None
    return replace(hold_to_last_hand(reached), text=f"Hand {reached} is the last: a phone had kept the hands before")


def _rematch(stored: StoredGame, waiting: tuple[str, ...]) -> NextGame:
    chosen = rematch(stored.sheet, waiting)
    return replace(chosen, game=replace(chosen.game, date=local_today()))


def _notice(merge: TapMerge) -> str:
    if not merge.had_repeats:
        return ""
    return "Some were already entered." if merge.entries else "Already entered, on another phone."

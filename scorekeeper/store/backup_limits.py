"""What a backup may hold: what could have been entered here, in a history that is quick to replay."""

import datetime
import json
from collections.abc import Sequence

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.table import LONGEST_NAME, MOST_PLAYERS, check_text
from scorekeeper.engine.scoring.checks import checked, checked_hand
from scorekeeper.engine.scoring.game import MOST_HANDS, MOST_RULINGS, Adjustment, Game, Hand
from scorekeeper.engine.typed import LARGEST_NUMBER
from scorekeeper.tournaments.event import LONGEST_TITLE
from scorekeeper.tournaments.log import Patch
from scorekeeper.tournaments.match import Match
from scorekeeper.tournaments.stages import LONGEST_MATCH, MOST_STAGES, MOST_TABLES, MOST_TEAMS, check_within

from .codec import Json, decode
from .database.connection import Connections
from .entries import EntryRow, StoredEvent, StoredGame, Stream
from .errors import GroupFull
from .next_games import MOST_WAITING

MOST_ROWS = {
    "games": 100_000,
    "entries": 2_000_000,
    "aliases": 1_000_000,
    "events": 2_000,
    "event_entries": 500_000,
    "event_games": 100_000,
    "house_rules": 500,
    "practice_results": 50_000,
}
"""These are the only tables that are read, so no link can come in."""
MOST_ENTRIES = 10_000
"""A game of the most hands, tapped in a player at a time, has 4,000."""
_MOST_WORK = 200_000
_MOST_WORK_TO_KEEP = 5_000
"""A server replays a game in the threads that take everybody's taps. This is about a fifth of a second."""
_LARGEST_HISTORY = {StoredGame: 4 * 1024 * 1024, StoredEvent: 8 * 1024 * 1024}
_THROUGH_EVERY_STEP = ("rename", "last_hand")
_LONGEST_KEY = 200
_LONGEST_TEXT = 20_000
_MOST_ROUNDS = 1000
_YEARS = range(1900, 9000)
_LARGEST_TOTAL = LARGEST_NUMBER * MOST_HANDS


class OverALimit(ScorekeeperError):
    pass


def check_row(row: Json, aliases: Sequence[str]) -> None:
    """Takes a row of `games` or of `events`."""
    for text in (row["identity"], row["origin"], *aliases):
        check_text(text, "An Id", _LONGEST_KEY, "id")
    _check_moment(row["created"])
    if row["binned"] not in (0, 1) or not row["identity"]:
        raise ValueError("It was never a stream's row.")
    waiting = json.loads(row.get("waiting", "[]"))
    if not isinstance(waiting, list) or len(waiting) > MOST_WAITING:
        raise OverALimit(f"The list of who has next holds {MOST_WAITING} names at most.")
    for name in waiting:
        check_text(name, "A name", LONGEST_NAME, "name")


def check_length(kind: type[Stream], entries: int, size: int) -> None:
    """Is asked before any of a history is read. `size` is in bytes."""
    if entries > MOST_ENTRIES or size > _LARGEST_HISTORY[kind]:
        raise _too_long()


def check_entries_unplayed(entries: Sequence[EntryRow]) -> None:
    """Refuses all that can be seen without a replay, and a replay that would be slow."""
    for stamp, _ in entries:
        _check_moment(stamp.at)
        if max(len(stamp.key), len(stamp.author)) > _LONGEST_KEY or len(stamp.text) > _LONGEST_TEXT:
            raise OverALimit("A line of a game's history is far too long.")
    if _work_to_replay(entries) > _MOST_WORK:
        raise _too_long()


def is_quick_to_replay(entries: Sequence[EntryRow]) -> bool:
    return _work_to_replay(entries) <= _MOST_WORK_TO_KEEP


def check_room(connections: Connections) -> None:
    """A write is measured as it ends. One that copies in many games asks as it goes, lest it fill the disk first."""
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if connections.largest is not None and connections.value(sql) > connections.largest:
        raise GroupFull(connections.largest)


def check_replayed(stream: Stream, entries: Sequence[EntryRow]) -> None:
    """Every step counts, since Undo can go back to any."""
    if isinstance(stream, StoredGame):
        _check_game(stream)
    else:
        for entry in entries:
            _check_patch(decode(entry.change))


def _work_to_replay(entries: Sequence[EntryRow]) -> float:
    """An estimate, in which one tap of a short game counts about 1. An ordinary game comes to 100."""
    work = 0.0
    hands = 0
    subs = 0
    for version, (_, text) in enumerate(entries):
        change = json.loads(text)
        written = change["game"].get("hands", []) if "game" in change else [change.get("hand", {})]
        is_a_new_hand = change["kind"] == "hand" and not 0 < change["number"] <= hands
        hands = max(hands + is_a_new_hand, len(written))
        subs += sum(len(hand.get("subs", [])) for hand in written)
        work += 1 + hands / 300 + text.count("{") / 4 + len(text) / 1000
        if change["kind"] in _THROUGH_EVERY_STEP:
            work += version * (1 + hands / 100 + min(subs, hands * MOST_PLAYERS) / 4)
    return work


def _too_long() -> OverALimit:
    return OverALimit("The history of one of its games or tournaments is far too long.")


def _check_moment(text: str) -> None:
    moment = datetime.datetime.fromisoformat(text)
    if moment.tzinfo is None or moment.year not in _YEARS or len(text) > _LONGEST_KEY:
        raise ValueError("No clock of ours gave that time.")


def _check_game(stored: StoredGame) -> None:
    earlier: Game | None = None
    for step in dict.fromkeys(stored.log.steps):
        game = step.game
        is_set_up_anew = earlier is None or game.table is not earlier.table or len(game.hands) > MOST_HANDS
        if is_set_up_anew:
            checked(game)
        if game.start:
            _check_numbers([*game.start.totals, *game.start.bags, *game.start.sets], _LARGEST_TOTAL)
        for number, hand in enumerate(game.hands, 1):
            if earlier is None or hand is not earlier.hand(number):
                _check_hand(hand)
                checked_hand(game, number)
        earlier = game


def _check_hand(hand: Hand) -> None:
    if len(hand.rulings) > MOST_RULINGS:
        raise OverALimit(f"A hand can have {MOST_RULINGS} rulings at most.")
    adjustments = [ruling.points for ruling in hand.rulings if isinstance(ruling, Adjustment)]
    _check_numbers([*hand.points, *adjustments], LARGEST_NUMBER)


def _check_patch(patch: Patch) -> None:
    parts = patch.parts
    check_text(parts.get("name", ""), "A tournament's name", LONGEST_TITLE, "event")
    check_within(parts.get("tables"), 1, MOST_TABLES, "The number of tables")
    check_within(len(parts.get("teams", ())), 0, MOST_TEAMS, "The number of teams")
    for part in ("couples", "here", "paid"):
        check_within(len(parts.get(part, ())), 0, MOST_TEAMS**2, "The number of teams")
    for part in ("stages", "fields"):
        check_within(len(parts.get(part, ())), 0, MOST_STAGES, "The number of stages")
    for field in parts.get("fields", ()):
        check_within(max(len(field.seeds), len(field.waiting)), 0, MOST_TEAMS, "The number of teams")
    for match in filter(None, patch.matches.values()):
        _check_match(match)


def _check_match(match: Match) -> None:
    check_within(match.table, 1, MOST_TABLES, "A table's number")
    check_within(match.place.round, 0, _MOST_ROUNDS, "A round's number")
    check_within(len(match.teams), 1, 2, "The number of teams in a match")
    check_within(match.game, 1, LONGEST_MATCH, "A game's number")
    check_within(len(match.entrants), 1, 4, "The number of players in a match")
    reported = (*match.report.results, *match.report.instead_of) if match.report else ()
    check_within(len(reported), 0, 2 * LONGEST_MATCH, "The number of games in a match")
    for result in filter(None, (match.result, *reported)):
        _check_numbers(result.scores, _LARGEST_TOTAL)


def _check_numbers(numbers: Sequence[int], largest: int) -> None:
    if any(abs(number) > largest for number in numbers):
        raise OverALimit(f"A score in it is beyond {largest:,}.")

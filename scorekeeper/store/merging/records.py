"""Games that travelled as a record or a CSV. They have another log, so they are known by how they have stood."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from scorekeeper.engine.entry.renaming import renamed
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key
from scorekeeper.store.entries import read_entries
from scorekeeper.store.fingerprints import fingerprint

from .copies import Copy, Mark
from .openings import opening_alike


class Standing(IntEnum):
    """Of the backup's copy, beside one here."""

    LEVEL = 0
    BEHIND = 1
    AHEAD = 2
    APART = 3


class _Past:
    """The states that a copy has been in."""

    def __init__(self, copy: Copy) -> None:
        stored = read_entries(copy.db, copy.id)
        games = [step.game for step in stored.log.steps]
        states = [_state(game) for game in games]
        made = copy.play.count(copy.root)
        self.copy, self.game, self.first_game = copy, stored.game, stored.as_created
        self.now, self.first = states[-1], states[made - 1]
        self.lived = set(states[made - 1 :])
        self.before_import = set(states[1:made])
        self.names = {name for game in games for name in _names(game)}

    def has_passed(self, game: Game) -> bool:
        """Whether its record holds all of that game, which was then between hands or in the middle of one."""
        hand, whole = game.hand(game.open_number), self.first_game.hand(game.open_number)
        agrees = all(bid in (None, later) for bid, later in zip(hand.bids, whole.bids, strict=False))
        is_plain = not (game.stop or hand.rulings or hand.notes or hand.play or (hand.bids and not whole.bids))
        return agrees and is_plain and _state(_between_hands(game)) in self.before_import


def level_records(ours: Sequence[Copy], theirs: Sequence[Copy]) -> dict[Copy, Copy]:
    """For each of theirs, one here that stands exactly as it does. A record stands for one played game, not two."""
    alike, level = defaultdict[str, list[Copy]](list), dict[Copy, Copy]()
    for copy in sorted(ours, key=lambda copy: copy.binned):
        alike[copy.fingerprint].append(copy)
    for copy in theirs:
        found = alike[copy.fingerprint]
        if match := next((other for other in found if copy.is_from_a_file or other.is_from_a_file), None):
            level[copy] = match
            if not copy.is_from_a_file:
                found.remove(match)
    return level


def related_records(
    ours: Sequence[Copy], theirs: Sequence[Copy], level: dict[Copy, Copy]
) -> dict[Copy, dict[Copy, Standing]]:
    """For each of theirs, the copies here that are the same game under another log. `level` are paired already."""
    pasts = [_Past(copy) for copy in opening_alike(ours, theirs)]
    pairs = [
        (one.copy, other.copy, standing)
        for one, other in _pairs(pasts)
        if (standing := _standing(one, other)) is not None
    ]
    pairs = [(one, other, Standing.LEVEL) for one, other in level.items()] + pairs
    here, played_as = set(ours), dict[Mark, Mark]()
    related = defaultdict[Copy, dict[Copy, Standing]](dict)
    # The closest first, so that a record of either of two like games goes with the likelier, and with no other.
    for one, other, standing in sorted(pairs, key=lambda pair: (pair[2] > Standing.LEVEL, pair[2] == Standing.APART)):
        record, played = (one, other) if one.is_from_a_file else (other, one)
        is_free = played.is_from_a_file or played_as.setdefault(record.root, played.root) == played.root
        if is_free and other in here and one not in here:
            related[one][other] = standing
    return related


def _pairs(pasts: Sequence[_Past]) -> Iterator[tuple[_Past, _Past]]:
    """Both ways round, each two of which one began, or now stands, where the other has been."""
    been = defaultdict[str, list[_Past]](list)
    for past in pasts:
        for state in past.lived | past.before_import:
            been[state].append(past)
    for past in pasts:
        is_record = past.copy.is_from_a_file
        game = past.first_game if is_record else past.game
        names = _names(game)
        for other in dict.fromkeys([*(been[past.first] if is_record else ()), *been[_state(_between_hands(game))]]):
            is_at_this_table = other.copy.root != past.copy.root and names <= other.names
            if is_at_this_table and ((is_record and past.first in other.lived) or other.has_passed(game)):
                yield past, other
                yield other, past


def _standing(one: _Past, other: _Past) -> Standing | None:
    if one.now == other.now:
        return Standing.LEVEL
    behind, ahead = one.now in other.lived, other.now in one.lived
    if not (behind or ahead):
        behind, ahead = other.has_passed(one.game), one.has_passed(other.game)
    if behind != ahead:
        # A game that was deleted before its first hand was scored says nothing about one that was played.
        is_blank = ahead and other.copy.binned and other.game.open_number == 1 and one.game.open_number > 1
        return None if is_blank else Standing.BEHIND if behind else Standing.AHEAD
    # Two games that were begun from one empty sheet are two games.
    has_a_hand = any(past.copy.is_from_a_file and past.first_game.open_number > 1 for past in (one, other))
    return Standing.APART if has_a_hand or behind else None


def _state(game: Game) -> str:
    """The same whatever its players have been renamed."""
    return fingerprint(renamed(game, {key: f"Player {place}" for place, key in _names(game)}))


def _names(game: Game) -> set[tuple[int, str]]:
    return set(enumerate(map(name_key, game.everybody)))


def _between_hands(game: Game) -> Game:
    return replace(game, hands=game.hands[: game.open_number - 1])

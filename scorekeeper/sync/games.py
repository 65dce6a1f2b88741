"""A game that arrives in a file or a backup."""

from collections.abc import Container
from dataclasses import replace
from functools import cached_property

from scorekeeper.engine.log.game_log import Entry, SetGame, entries_for
from scorekeeper.engine.log.texts import hand_text
from scorekeeper.engine.rules.bids import WITH_PARTNER
from scorekeeper.engine.scoring.game import Game, Hand
from scorekeeper.engine.scoring.scoresheet import score_game
from scorekeeper.engine.words import count
from scorekeeper.formats.record.writer import end_line, extra_lines, hand_lines, header_lines
from scorekeeper.formats.summaries import long_date
from scorekeeper.store import Store, codec
from scorekeeper.store.backup_contents import BackedUp
from scorekeeper.store.backup_limits import check_replayed, check_room, is_quick_to_replay
from scorekeeper.store.entries import IMPORTER, TOURNAMENT, EntryRow, Stamp, StoredGame
from scorekeeper.store.fingerprints import fingerprint, fingerprints_by_hand
from scorekeeper.store.streams import new_id

from .arrival import Arrival, CopyChoice, CopySummary, Relation
from .identity import stored_game

GameSource = Game | BackedUp[StoredGame]


def game_in(source: GameSource) -> Game:
    return source if isinstance(source, Game) else source.replayed().game


class GameArrival(Arrival):
    noun = "game"

    def __init__(self, store: Store, source: GameSource, stored_id: str | None) -> None:
        self._store = store
        self.source = source
        self.stored_id = stored_id
        self.identity = (source.id or fingerprint(source)) if isinstance(source, Game) else source.identity
        self.is_binned = stored_id is not None and store.games.is_binned(stored_id)
        self.relation = self._compare(stored_id) if stored_id else Relation.NEW

    @classmethod
    def find(cls, store: Store, source: GameSource, taken: Container[str] = ()) -> "GameArrival":
        """`taken` are stored games that are known to be copies of others."""
        if isinstance(source, Game):
            stored_id = stored_game(store, source.id, fingerprints_by_hand(source), taken)
        else:
            stored_id = stored_game(store, source.identity, [source.row["fingerprint"], *source.aliases], taken)
        return cls(store, source, stored_id)

    @cached_property
    def game(self) -> Game:
        return game_in(self.source)

    @property
    def title(self) -> str:
        date = long_date(self.game.date) if self.game.date else ""
        return ", ".join(filter(None, (" vs. ".join(self.game.table.labels), self.game.title, date)))

    def summaries(self) -> tuple[CopySummary, CopySummary]:
        stored = self._store.games.load(str(self.stored_id)).game
        return _summary(stored, self.game), _summary(self.game, stored)

    @property
    def lacks_later_hands(self) -> bool:
        """Whether the stored copy has all of its hands and more, whatever else differs."""
        stored = self._store.games.load(str(self.stored_id)).game
        its_hands = replace(stored, hands=self.game.hands, stop=None)
        own_hands = replace(stored, stop=None)
        return _starts_with(own_hands, its_hands) and not _starts_with(its_hands, own_hands)

    def carry_out(self, choice: CopyChoice) -> str:
        if self.stored_id is None:
            return self.add()
        if choice == CopyChoice.BOTH:
            return self._store.games.import_game(replace(self.game, id=""))[0]
        if choice == CopyChoice.TAKE:
            if self.is_binned:
                self._store.games.set_binned(self.stored_id, False)
            if self.relation in (Relation.FURTHER_ON, Relation.DIFFERENT):
                # A file may not change a match's locked game. A backup brings the tournament too.
                is_of_a_match = self._is_backed_up and self._store.match_games.event_of(self.stored_id)
                self.overwrite(TOURNAMENT if is_of_a_match else IMPORTER)
            if self._store.games.with_identity(self.identity) is None:
                self._store.games.add_aliases(self.stored_id, [self.identity])
        return self.stored_id

    def add(self, rematch_of: str | None = None) -> str:
        if isinstance(self.source, Game):
            return self._store.games.import_game(self.source)[0]
        entries = self.source.entries()
        if not is_quick_to_replay(entries):
            entries = _hand_by_hand(self.game, entries[-1].stamp)
        game_id = self._store.games.copy_in({**self.source.row, "rematch_of": rematch_of}, entries)
        check_room(self._store.connections)
        check_replayed(self._store.games.load(game_id), entries)
        self._store.games.add_aliases(game_id, self.source.aliases)
        return game_id

    def overwrite(self, author: str) -> None:
        """The stored game keeps its address, its links and its history, so phones stay in it and Undo goes back."""
        games = self._store.games
        stored = games.load(str(self.stored_id))
        if self._history(stored.id) == Relation.FURTHER_ON and not isinstance(self.source, Game):
            games.set_waiting(stored.id, self.source.waiting)
            entries = self.source.entries()
            if is_quick_to_replay(entries):
                check_replayed(games.append_rows(stored, entries[stored.version :]), entries)
                return
        if fingerprint(stored.game) == fingerprint(self.game):
            return
        # The log gives each hand the id of the one that it replaces, which taps that wait on a phone may name.
        game = replace(self.game, hands=tuple(replace(hand, id="") for hand in self.game.hands))
        how = "Brought up to date from" if self.relation == Relation.FURTHER_ON else "Replaced by the copy in"
        text = f"{how} a {'backup' if self._is_backed_up else 'file'}"
        after = games.extend(stored, [Entry(SetGame(game), text)], new_id(), author)
        self._store.next_games.tell_of_change(stored, after)

    @property
    def _is_backed_up(self) -> bool:
        return not isinstance(self.source, Game)

    def _history(self, stored_id: str) -> Relation | None:
        if isinstance(self.source, Game):
            return None
        return Relation.of_histories(self._store.games.rows(stored_id), self.source.entries())

    def _compare(self, stored_id: str) -> Relation:
        if relation := self._history(stored_id):
            return relation
        stored = self._store.games.load(stored_id).game
        if not self.game.id and stored.id == self.identity:
            # The game came from this very record, so whatever differs was entered since.
            return Relation.SAME if fingerprint(stored) == self.identity else Relation.BEHIND
        return Relation.of(has_all=_starts_with(self.game, stored), adds_nothing=_starts_with(stored, self.game))


def _hand_by_hand(game: Game, last: Stamp) -> list[EntryRow]:
    """Returns a short history, in place of one that would slow every page of the game. The scores are the same."""
    rows = []
    for entry in entries_for(game, "Game imported without its long history"):
        rows.append(EntryRow(Stamp(last.key, last.at, IMPORTER, entry.text), codec.encode(entry.change)))
    return rows


def _starts_with(game: Game, start: Game) -> bool:
    """Whether `game` is `start`, or is what `start` becomes when more is entered and nothing is corrected."""
    if fingerprint(game) == fingerprint(start):
        return True
    if start.stop:
        return False
    number = start.open_number
    before = [fingerprint(replace(each, hands=each.hands[: number - 1], stop=None)) for each in (game, start)]
    return before[0] == before[1] and _has_all_of(game.hand(number), start.hand(number), start)


def _has_all_of(hand: Hand, begun: Hand, game: Game) -> bool:
    table = game.table_at(game.open_number - 1)
    if not set(extra_lines(begun, table)) <= set(extra_lines(hand, table)):
        return False
    if not (begun.bids and hand.bids):
        return not begun.bids
    # A record need not keep which partner's place holds a team's bid.
    for seats in table.teams:
        given = {begun.bids[seat] for seat in seats} - {None}
        is_in_place = all(begun.bids[seat] in (None, hand.bids[seat]) for seat in seats)
        is_a_team_bid = WITH_PARTNER in given and given <= {hand.bids[seat] for seat in seats}
        if not (is_in_place or is_a_team_bid):
            return False
    return True


def _summary(game: Game, other: Game) -> CopySummary:
    shared = set(header_lines(replace(other, id="")))
    lines = [line for line in header_lines(replace(game, id="")) if line not in shared]
    for number in range(1, len(game.hands) + 1):
        shared = set(hand_lines(other, number))
        own = [line for line in hand_lines(game, number) if line not in shared]
        details = [line for line in own if not line.startswith(("Bids:", "Took:"))]
        if details != own:
            lines.append(hand_text(game, number))
        lines += [f"Hand {number}, {line}" for line in details]
    if game.stop and game.stop != other.stop:
        lines.append(end_line(game))
    sheet = score_game(game)
    progress = count(sheet.standing.hands_scored, "hand") + ("" if sheet.outcome else " so far")
    return CopySummary(list(zip(sheet.table.labels, sheet.totals, strict=True)), progress, lines)

"""The games of a tournament's matches, kept in step with it. A match has none until somebody opens or reports it."""

from collections.abc import Container, Iterable
from dataclasses import replace

from scorekeeper.engine.log import changes
from scorekeeper.engine.log.game_log import Entry, Remark, Rename, SetGame, SetUp
from scorekeeper.engine.log.next_game import is_unplayed
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.typed import name_key
from scorekeeper.local_time import local_today
from scorekeeper.store.database.connection import Connections
from scorekeeper.store.entries import RENAMER, TOURNAMENT, StoredEvent, StoredGame
from scorekeeper.store.games import Games
from scorekeeper.store.streams import new_id
from scorekeeper.store.summaries import Summary
from scorekeeper.tournaments.clock import is_called
from scorekeeper.tournaments.event import Event
from scorekeeper.tournaments.games import game_for, result_in, teams_in, with_other_teams, with_reported_result
from scorekeeper.tournaments.log import Patch
from scorekeeper.tournaments.match import NEITHER_SHOWED, Match
from scorekeeper.tournaments.reports.rounds import result_text

_OF_AN_EVENT = "FROM event_games CROSS JOIN games ON id = game WHERE event = ? AND NOT binned"


class MatchGames:
    def __init__(self, connections: Connections, games: Games) -> None:
        self._db = connections
        self._games = games

    def ids(self, event_id: str) -> dict[str, str]:
        """By their matches' keys. It includes those whose match has been taken out of the draw."""
        return dict(self._db.rows(f"SELECT match, game {_OF_AN_EVENT}", [event_id]))

    def of_match(self, event_id: str, match: str) -> StoredGame | None:
        game_id = self._db.value(f"SELECT game {_OF_AN_EVENT} AND match = ?", [event_id, match])
        return self._games.load(game_id) if game_id else None

    def all(self, event_id: str) -> dict[str, Game]:
        return {match: self._games.load(game_id).game for match, game_id in self.ids(event_id).items()}

    def in_play(self, event_id: str) -> dict[str, Summary]:
        rows = self._db.rows(f"SELECT match, {Summary.COLUMNS} {_OF_AN_EVENT} AND locked = 0", [event_id])
        return {row[0]: Summary.of_row(row[1:]) for row in rows}

    def scores_mark(self, event_id: str) -> str:
        """Differs whenever a score in play does, and not with every bid."""
        return str(self._db.value(f"SELECT group_concat(summary) {_OF_AN_EVENT} AND locked = 0", [event_id]))

    def open(self, stored: StoredEvent, match: Match) -> StoredGame:
        """For a caller that has held the write lock since it loaded the event."""
        event = stored.event
        earlier = self._linked(stored.id, match.key)
        if earlier and not self._games.status(earlier.id).binned:
            return earlier
        if earlier and is_unplayed(earlier.game):
            self._games.set_binned(earlier.id, False)
            game = self._seated(earlier, game_for(event, match))
        else:
            game = self._games.load(self._games.create(game_for(event, match), new_id(), TOURNAMENT))
        self.link(stored.id, match, game.id)
        last_hand = 1 if is_called(event, match) else None
        return game if game.log.last_hand == last_hand else self._add(game, changes.hold_to_last_hand(last_hand))

    def link(self, event_id: str, match: Match, game_id: str) -> None:
        with self._db.writing() as db:
            row = {"game": game_id, "event": event_id, "match": match.key, "locked": match.is_locked}
            db.table("event_games").insert(row, replace=True)

    def event_of(self, game_id: str) -> str | None:
        """Returns the tournament that a game belongs to, even if that is in the bin."""
        event_id: str | None = self._db.value("SELECT event FROM event_games WHERE game = ?", [game_id])
        return event_id

    def catch_up(self, stored: StoredEvent, imported: Container[str]) -> None:
        """Brings the games in line with results that came from elsewhere. Those `imported` need only their locks."""
        with self._db.writing() as db:
            for key, game_id in self.ids(stored.id).items():
                match = stored.event.matches.get(key)
                if match and key in imported:
                    db.table("event_games").update(game_id, {"locked": match.is_locked})
                else:
                    self._with_the_result(self._games.load(game_id), stored.event, match)

    def follow(self, before: Event, stored: StoredEvent, patch: Patch) -> None:
        event = stored.event
        for key in self._touched(before, stored, patch):
            match = event.matches.get(key)
            if match and key not in before.matches:
                self._bring_back(stored.id, key)
            game = self.of_match(stored.id, key)
            if game is None and match and match.was_played and key in patch.matches:
                game = self.open(stored, match)
            if game is None:
                continue
            if match is None and key in before.matches and before.matches[key].game > 1:
                # Its match has turned out to be shorter, so a result that was only typed in was a mistake.
                game = self._without_the_report(game, before, before.matches[key])
            if match and key in before.matches:
                game = self._with_the_plan(game, before, event, match)
            if match:
                game = self._with_the_clock(game, before, event, match)
            if match and match.was_played and event.stages[match.stage].every:
                game = self._dated_no_later_than_today(game)
            self._with_the_result(game, event, match)

    def carry_over(self, before: Event, stored: StoredEvent, old: str, new: str) -> None:
        """The hands that were entered for one match were really played by the teams of another."""
        if played := self.of_match(stored.id, old):
            match = stored.event.matches[new]
            game = with_other_teams(played.game, before, before.matches[old], stored.event, match)
            self._add(self.open(stored, match), Entry(SetGame(game), "The score was kept through a change of seats"))
            self._games.set_binned(played.id, True)

    def _bring_back(self, event_id: str, match: str) -> None:
        game = self._linked(event_id, match)
        if game and not is_unplayed(game.game) and self._games.status(game.id).binned:
            self._games.set_binned(game.id, False)

    def _touched(self, before: Event, stored: StoredEvent, patch: Patch) -> Iterable[str]:
        keys = list(patch.matches)
        if patch.parts.keys() & {"clock", "name", "stages", "teams", "date"}:
            keys += self.in_play(stored.id)
        renamed = {team for team, name in stored.event.names.items() if before.names.get(team, name) != name}
        keys += (match.key for match in stored.event.matches.values() if not renamed.isdisjoint(match.entrants))
        return dict.fromkeys(keys)

    def _with_the_plan(self, game: StoredGame, before: Event, event: Event, match: Match) -> StoredGame:
        """A game that has begun keeps its rules and its players."""
        if is_unplayed(game.game):
            wanted = game_for(event, match)
            return game if wanted == game_for(before, before.matches[match.key]) else self._seated(game, wanted)
        if all(before.names[team] == event.names[team] for team in match.teams):
            return game
        if event.is_mixer:
            return self._with_people_renamed(game, before, event, match)
        game = self._without_the_report(game, before, match)
        names = tuple(event.names[team] for team in teams_in(game.game, before, match))
        renamed = replace(game.game, hands=(), table=replace(game.game.table, team_names=names))
        return self._add(game, Entry(SetUp(renamed), f"The teams are now {' and '.join(names)}"))

    def _dated_no_later_than_today(self, game: StoredGame) -> StoredGame:
        if game.game.date is None or game.game.date <= local_today():
            return game
        return self._add(game, Entry(SetGame(replace(game.game, date=local_today())), "Played ahead of its day"))

    def _with_people_renamed(self, game: StoredGame, before: Event, event: Event, match: Match) -> StoredGame:
        for person in match.entrants:
            old = before.names[person]
            new = event.names[person]
            if old != new and old in game.game.everybody:
                entry = Entry(Rename(name_key(old), new), f"Name {old} → {new}")
                game = self._games.extend(game, [entry], new_id(), RENAMER)
        return game

    def _with_the_clock(self, game: StoredGame, before: Event, event: Event, match: Match) -> StoredGame:
        was_called = match.key in before.matches and is_called(before, before.matches[match.key])
        if match.result or is_called(event, match) == was_called or bool(game.log.last_hand) != was_called:
            return game
        game = self._without_the_report(game, event, match)
        if was_called and game.sheet.outcome:
            # More minutes for the room do not reopen a game that has been won.
            return game
        last = max(1, game.game.open_number - bool(game.sheet.outcome))
        return self._add(game, changes.hold_to_last_hand(None if was_called else last))

    def _with_the_result(self, game: StoredGame, event: Event, match: Match | None) -> None:
        result = match.result if match and match.is_locked else None
        if match and not (result and result_in(game.sheet, event, match) == result):
            game = self._without_the_report(game, event, match)
        is_locked = match is None or match.is_locked
        if is_locked and is_unplayed(game.game) and not (result and result.was_played):
            self._games.set_binned(game.id, True)
        elif match and result and result not in (NEITHER_SHOWED, result_in(game.sheet, event, match)):
            text = f"Typed in: {result_text(event, match)}"
            game = self._add(game, Entry(SetGame(with_reported_result(game.game, event, match, result)), text))
        with self._db.writing() as db:
            sql = "UPDATE event_games SET locked = ?1 WHERE game = ?2 AND locked != ?1"
            if db.execute(sql, [is_locked, game.id]).rowcount and not is_locked:
                # It also sets aside the teams' agreement to the old result.
                self._add(game, Entry(Remark(), "The organizer unlocked the game"))

    def _without_the_report(self, game: StoredGame, event: Event, match: Match) -> StoredGame:
        was_reported = False
        while game.game.stop and game.game.stop.is_reported and game.log.can_undo:
            game = self._add(game, game.log.undo())
            was_reported = True
        # An imported slip had its scores as the start of the game.
        is_only_a_slip = was_reported and game.game.start and not game.game.hands
        return self._seated(game, game_for(event, match)) if is_only_a_slip else game

    def _seated(self, game: StoredGame, wanted: Game) -> StoredGame:
        return game if game.game == wanted else self._add(game, Entry(SetGame(wanted), "Set up by the organizer"))

    def _linked(self, event_id: str, match: str) -> StoredGame | None:
        game_id = self._db.value("SELECT game FROM event_games WHERE event = ? AND match = ?", [event_id, match])
        return self._games.load(game_id) if game_id else None

    def _add(self, game: StoredGame, entry: Entry) -> StoredGame:
        return self._games.extend(game, [entry], new_id(), TOURNAMENT)

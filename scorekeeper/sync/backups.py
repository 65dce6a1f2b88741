"""Adds what a backup has to what is stored: games, tournaments, saved rules and practice."""

import datetime
import json
import re
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count as count_from

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.rules.table import LONGEST_NAME, check_text
from scorekeeper.engine.typed import LARGEST_NUMBER, name_key
from scorekeeper.engine.words import count, listing
from scorekeeper.practice.daily import DailyResult
from scorekeeper.store import Store
from scorekeeper.store.backup_contents import BackedUp, BackupContents, refusing_damage
from scorekeeper.store.codec import Json
from scorekeeper.store.database.folder import Reason
from scorekeeper.store.database.startup import stop_missing_games
from scorekeeper.store.entries import StoredGame
from scorekeeper.store.practice import HOST

from .arrival import Arrival, ArrivalView, ChangedMeanwhile, CopyChoice, Relation, has_changed_since, outcome_counts
from .games import GameArrival
from .tournaments import TournamentArrival

LONGEST_RUN = 200
"""Of games that follow one another at a table. Each holds the links of all before it, and its page walks the rest."""
_MOST_SHOWN = 50
_RELATIONS = {
    Relation.NEW: "new here",
    Relation.FURTHER_ON: "further along than here",
    Relation.DIFFERENT: "different from the copy here",
    Relation.SAME: "already here",
    Relation.BEHIND: "already here",
}


class BackupPlan:
    """What adding a backup would do. The preview shows it, and `add_backup` carries it out."""

    def __init__(self, store: Store, backup: BackupContents) -> None:
        self.games: list[tuple[BackedUp[StoredGame], GameArrival]] = []
        """Without those that come with a tournament."""
        self.tournaments: list[TournamentArrival] = []
        with refusing_damage():
            self._find_games(store, backup)
            self._find_tournaments(store, backup)
            practice = [_checked_result(row) for row in backup.practice]
        self.rules = _rules_to_add(store.house_rules.all(), backup.rules)
        # Beside other progress, a backup's may well be a friend's.
        self.practice = [] if store.practices.has_results(HOST) else practice

    def _find_games(self, store: Store, backup: BackupContents) -> None:
        in_tournaments = {game.id for event in backup.events for game in event.games.values()}
        taken = {store.games.with_identity(game.identity) or "" for game in backup.games}
        for game in backup.games:
            if game.id not in in_tournaments:
                arrival = GameArrival.find(store, game, taken)
                taken.add(arrival.stored_id or "")
                self.games.append((game, arrival))

    def _find_tournaments(self, store: Store, backup: BackupContents) -> None:
        taken = {store.events.with_identity(event.identity) or "" for event in backup.events}
        for event in backup.events:
            self.tournaments.append(TournamentArrival(store, event, taken))
            taken.add(self.tournaments[-1].stored_id or "")

    @property
    def arrivals(self) -> list[Arrival]:
        """Leaves out the games in the backup's bin, which never change a game that is here."""
        return [*(arrival for game, arrival in self.games if not game.is_binned), *self.tournaments]

    @property
    def for_the_bin(self) -> int:
        return sum(game.is_binned and arrival.relation == Relation.NEW for game, arrival in self.games)

    @property
    def has_news(self) -> bool:
        return bool(self.for_the_bin or self.rules or self.practice or any(each.has_news for each in self.arrivals))

    @property
    def lines(self) -> list[str]:
        """Says what the backup has."""
        kinds = []
        for arrival in self.arrivals:
            kinds.append((arrival.noun, "deleted here" if arrival.is_binned else _RELATIONS[arrival.relation]))
        return [*outcome_counts(kinds), *self.extras]

    @property
    def extras(self) -> list[str]:
        lines = []
        if self.for_the_bin:
            lines.append(f"{count(self.for_the_bin, 'game')} from its Trash, which will go in the Trash here")
        if self.rules:
            lines.append(f"Saved rules: {listing([f'“{name}”' for name in self.rules])}")
        if self.practice:
            lines.append("Practice: its lessons and daily deals")
        return lines


@dataclass(frozen=True)
class PlanView:
    """What a page shows of a `BackupPlan`."""

    lines: list[str]
    has_news: bool
    has_practice: bool
    has_tournaments: bool
    changing: list[ArrivalView]
    """The first of those that would change a stored copy, starting with those that need a choice."""
    more_changing: int

    @classmethod
    def of(cls, plan: BackupPlan) -> "PlanView":
        changing = [each for each in plan.arrivals if each.stored_id and each.has_news]
        changing.sort(key=lambda each: not each.is_different)
        with refusing_damage():
            shown = [each.view() for each in changing[:_MOST_SHOWN]]
        more = len(changing) - len(shown)
        return cls(plan.lines, plan.has_news, bool(plan.practice), bool(plan.tournaments), shown, more)


def add_backup(
    store: Store,
    backup: BackupContents,
    choices: Mapping[str, CopyChoice],
    otherwise: CopyChoice | None = None,
    seen: Mapping[str, str] | None = None,
) -> tuple[BackupPlan, str]:
    """Adds all of it or nothing, and backs up what was here. Returns the plan, and what happened in words.

    `choices` go by identity, and so do the marks of the copies that were `seen` to make them.
    """
    # The backup of what was here is given up last, since a group can turn out to be full as the write ends.
    with ExitStack() as way_back, store.connections.writing():
        plan = BackupPlan(store, backup)
        with refusing_damage():
            is_stale = has_changed_since(seen or {}, plan.arrivals)
        if is_stale:
            raise ChangedMeanwhile
        decided = {each: each.decide(choices.get(each.identity, otherwise)) for each in plan.arrivals}
        is_a_change = plan.extras or any(
            each.has_news and choice != CopyChoice.KEEP for each, choice in decided.items()
        )
        if is_a_change:
            way_back.enter_context(store.backups.backed_up(Reason.ADDING))
        with refusing_damage():
            _add_games(store, plan, decided)
            for tournament in plan.tournaments:
                tournament.carry_out(decided[tournament])
            store.players.respell_waiting_lists()
            for name, rules in plan.rules.items():
                store.house_rules.save(name, rules)
            store.practices.add_results(plan.practice)
    stop_missing_games(store.folder)
    lines = [*outcome_counts((each.noun, each.outcome(choice)) for each, choice in decided.items()), *plan.extras]
    return plan, " ".join(f"{line}." for line in lines) or "That backup is empty."


def _add_games(store: Store, plan: BackupPlan, decided: Mapping[Arrival, CopyChoice]) -> None:
    ids_here: dict[str | None, str] = {}
    places_in_runs: dict[str | None, int] = {}
    for game, arrival in plan.games:
        if arrival.stored_id:
            arrival.carry_out(decided.get(arrival, CopyChoice.KEEP))
            ids_here[game.id] = arrival.stored_id
            continue
        previous = ids_here.get(game.row["rematch_of"])
        if previous and not game.is_binned and store.games.status(previous).rematch:
            previous = None  # A game has one next game.
        if places_in_runs.get(previous, 0) >= LONGEST_RUN:
            previous = None
        ids_here[game.id] = arrival.add(previous)
        places_in_runs[ids_here[game.id]] = places_in_runs.get(previous, 0) + 1


def _checked_result(row: Json) -> Json:
    """A lesson's has no figures, and a daily deal's is named by its date."""
    check_text(row["name"], "A lesson's name", LONGEST_NAME, "name")
    check_text(row["kind"], "A kind of practice", LONGEST_NAME, "kind")
    figures = dict(json.loads(row["result"]))
    if figures or row["kind"] == "daily":
        datetime.date.fromisoformat(row["name"])
        result = DailyResult(**figures)
        if max(map(abs, [result.lead, result.par or 0, result.hints])) > LARGEST_NUMBER:
            raise ValueError("No deal scores that.")
    return {**row, "result": json.dumps(figures)}


def _rules_to_add(here: Mapping[str, Rules], there: Mapping[str, Rules]) -> dict[str, Rules]:
    """Other rules under a name that is taken become "Name (2)", and are known by that next time."""
    saved = dict(here)
    taken = {name_key(name) for name in here}
    # Free names first, so that no numbered name takes one.
    for name in sorted(there, key=lambda name: name_key(name) in taken):
        namesakes = [rules for other, rules in saved.items() if name_key(_stem(other)) == name_key(_stem(name))]
        if not any(there[name].agree_with(rules) for rules in namesakes):
            names = (name if number == 1 else f"{_stem(name)} ({number})" for number in count_from(1))
            free = next(each for each in names if name_key(each) not in taken)
            saved[free] = there[name]
            taken.add(name_key(free))
    return {name: rules for name, rules in saved.items() if name not in here}


def _stem(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)[: LONGEST_NAME - len(" (999)")].rstrip()

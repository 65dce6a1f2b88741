"""Whose practice a request is about, and what is kept of it."""

import datetime
import secrets
from dataclasses import asdict, replace
from enum import StrEnum

from flask import g, session

from scorekeeper.engine.scoring.game import Game
from scorekeeper.practice import daily
from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.practice.state import Practice
from scorekeeper.store.codec import Json
from scorekeeper.store.practice import HOST, SavedPractice
from scorekeeper.web.access import Role
from scorekeeper.web.forms.tables import group_word
from scorekeeper.web.services import store

_AT_FIRST = {"cloth": "baize", "cards": "classic", "pace": "steady"}


class PracticeKind(StrEnum):
    QUICK = "quick"
    DAILY = "daily"
    LESSON = "lesson"


class NothingDealt(Exception):
    """The learner has no game of that kind, or none that has got as far as the page needs."""


def _learner(*, is_writing: bool = False) -> str:
    """No address or field can name a learner, so nobody can reach another's practice."""
    if g.role == Role.OWNER:
        return HOST
    if is_writing:
        session.setdefault("learner", secrets.token_hex(12))
    return str(session.get("learner", ""))


def choices() -> dict[str, str]:
    return _AT_FIRST | store().practices.choices(_learner())


def choose(made: dict[str, str]) -> None:
    store().practices.choose(_learner(is_writing=True), made)


def passed_lessons() -> set[str]:
    return set(store().practices.results(_learner(), PracticeKind.LESSON))


def daily_results() -> dict[datetime.date, daily.DailyResult]:
    results = store().practices.results(_learner(), PracticeKind.DAILY)
    return {datetime.date.fromisoformat(day): daily.DailyResult(**result) for day, result in results.items()}


def _in_our_word(game: Game) -> Game:
    return replace(game, table=replace(game.table, word=group_word() or game.table.word))


class Seat:
    """The learner's game of one kind, as this request last saw it."""

    def __init__(self, kind: str) -> None:
        self.kind = PracticeKind(kind)
        self._load()

    def _load(self) -> None:
        kept = store().practices.game(_learner(), self.kind)
        self.found = Practice.of(_in_our_word(kept.game), kept.details) if kept else None
        self.version = kept.version if kept else 0

    @property
    def practice(self) -> Practice:
        if self.found is None:
            raise NothingDealt
        return self.found

    @property
    def unfinished(self) -> Practice | None:
        return self.found if self.found and not self.found.is_over else None

    def save(self, practice: Practice) -> None:
        """If another request has moved first, its game is the one that stands."""
        kept = SavedPractice(practice.game, practice.details, self.version + 1)
        if store().practices.save(_learner(is_writing=True), self.kind, kept, self._result_of(practice)):
            self.found = practice
            self.version = kept.version
        else:
            self._load()

    def _result_of(self, practice: Practice) -> tuple[str, Json] | None:
        if not practice.is_over or self.kind == PracticeKind.QUICK:
            return None
        if self.kind == PracticeKind.DAILY:
            return str(practice.game.date), asdict(daily.DailyResult.of(practice))
        return (practice.lesson, {}) if LESSONS[practice.lesson].is_reached(practice) else None

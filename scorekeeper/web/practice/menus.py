"""Learn, and choosing what to practice: a quick game, the daily deal or a lesson, and how the table looks."""

import datetime
import random

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.local_time import local_today
from scorekeeper.practice import daily
from scorekeeper.practice.journey.lessons import LESSONS, Lesson, next_lesson
from scorekeeper.practice.state import Practice
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms.fields import field
from scorekeeper.web.forms.tables import group_word, our_word
from scorekeeper.web.save import redirect_to

from . import learner
from .forms import QuickGameForm, ThemeForm
from .learner import PracticeKind, Seat

blueprint = Blueprint("practice", __name__, url_prefix="/practice")
_DAYS_LISTED = 14


@blueprint.get("")
@needs(Role.WATCHER)
def page() -> str:
    chosen = learner.choices()
    return render_template(
        "practice/menu.html",
        form=QuickGameForm(chosen | ({"rules": field("rules")} if field("rules") else {})),
        quick=Seat(PracticeKind.QUICK).unfinished,
        begun_lesson=Seat(PracticeKind.LESSON).unfinished,
        lessons=LESSONS,
        passed=learner.passed_lessons(),
        **_today(),
    )


@blueprint.post("/quick")
@needs(Role.WATCHER)
def start_quick_game() -> ResponseReturnValue:
    form = QuickGameForm({})
    Seat(PracticeKind.QUICK).save(form.dealt(random.SystemRandom()))
    learner.choose(form.data)
    return redirect_to("practice_table.page", kind=PracticeKind.QUICK)


@blueprint.get("/daily")
@needs(Role.WATCHER)
def daily_page() -> str:
    latest = sorted(learner.daily_results().items(), key=lambda each: each[0], reverse=True)[:_DAYS_LISTED]
    return render_template("practice/daily.html", latest=latest, **_today())


@blueprint.post("/daily")
@needs(Role.WATCHER)
def start_daily_deal() -> ResponseReturnValue:
    """A day's deal is played once."""
    seat = Seat(PracticeKind.DAILY)
    today = local_today()
    if not _daily_to_finish(seat, today):
        if today in learner.daily_results():
            return redirect_to("practice.daily_page")
        seat.save(daily.daily_deal(today))
    return redirect_to("practice_table.page", kind=PracticeKind.DAILY)


def _daily_to_finish(seat: Seat, today: datetime.date) -> Practice | None:
    """One that midnight interrupted still counts for its own day."""
    begun = seat.found
    if begun is None or begun.game.date not in (today, today - datetime.timedelta(days=1)):
        return None
    return begun if not begun.is_over or daily.awaits_par(begun) else None


def _today() -> dict[str, object]:
    today = local_today()
    results = learner.daily_results()
    return {
        "today": today,
        "result": results.get(today),
        "streak": daily.streak(results, today),
        "to_finish": _daily_to_finish(Seat(PracticeKind.DAILY), today),
    }


@blueprint.get("/journey")
@needs(Role.WATCHER)
def journey() -> str:
    passed = learner.passed_lessons()
    upcoming = next_lesson(passed)
    return render_template("practice/journey.html", lessons=LESSONS, passed=passed, upcoming=upcoming, word=our_word())


@blueprint.get("/journey/<name>")
@needs(Role.WATCHER)
def lesson(name: str) -> str:
    begun = Seat(PracticeKind.LESSON).unfinished
    return render_template(
        "practice/lesson.html",
        lesson=_lesson(name),
        word=group_word() or _lesson(name).table.word,
        number=list(LESSONS).index(name) + 1,
        is_passed=name in learner.passed_lessons(),
        begun=LESSONS[begun.lesson] if begun else None,
    )


@blueprint.post("/journey/<name>")
@needs(Role.WATCHER)
def start_lesson(name: str) -> ResponseReturnValue:
    Seat(PracticeKind.LESSON).save(_lesson(name).begun())
    return redirect_to("practice_table.page", kind=PracticeKind.LESSON)


def _lesson(name: str) -> Lesson:
    if name not in LESSONS:
        abort(404)
    return LESSONS[name]


@blueprint.get("/themes")
@needs(Role.WATCHER)
def themes() -> str:
    return render_template("practice/themes.html", form=ThemeForm(data=learner.choices()))


@blueprint.post("/themes")
@needs(Role.WATCHER)
def set_theme() -> ResponseReturnValue:
    form = ThemeForm()
    form.check()
    learner.choose(form.data)
    return redirect_to("practice.page", "The table has its new look.")

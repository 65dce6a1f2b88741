"""Who is playing, and a game's title, date and options."""

from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.log.game_log import Entry
from scorekeeper.engine.log.players import Meaning, change_names, meanings, wrong_seats_questions
from scorekeeper.engine.log.wrong_seats import FigureQuestion
from scorekeeper.engine.scoring.game import Game
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.fields import field, number_field
from scorekeeper.web.forms.names import DetailsForm
from scorekeeper.web.save import save_and_return
from scorekeeper.web.services import stored

blueprint = Blueprint("details", __name__, url_prefix="/games/<game_id>")


@dataclass(frozen=True)
class Result:
    """What one meaning of the new names would come to. It has neither part while the table has more to say."""

    sheet: Scoresheet | None = None
    refusal: str = ""


@blueprint.get("/details")
@needs(Role.KEEPER)
def page(error: str = "") -> str:
    game = stored().game
    dealer_is_fixed = game.hand(1).dealer is not None
    return render_template("game/details.html", form=DetailsForm(game), dealer_is_fixed=dealer_is_fixed, error=error)


@blueprint.post("/details")
@needs(Role.KEEPER)
def change() -> ResponseReturnValue:
    game = stored().game
    said = field("meaning")
    meaning = Meaning(said) if said in list(Meaning) else Meaning.SPELLING
    try:
        if said == "ask" and len(possible := meanings(game, DetailsForm(game).names)) > 1:
            return _what_happened(possible)
        if meaning == Meaning.WRONG_SEATS and field("step") != "save" and (questions := _questions()):
            return _new_partners(questions)
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)

    def rests_on(game: Game) -> object:
        """New seats are saved only with the scores that were shown for them."""
        scored = game.hands[: game.open_number - 1] if meaning == Meaning.WRONG_SEATS else ()
        return replace(game, hands=scored), game.latest_table

    return save_and_return(lambda current: _entry(current, meaning), page, rests_on)


def _entry(current: StoredGame, meaning: Meaning) -> Entry:
    game = current.game
    form = DetailsForm(game)
    number = number_field("from_hand", range(1, game.open_number + 1), default=game.open_number)
    respelt = [seat for seat in range(len(form.names)) if field(f"meaning{seat}") == Meaning.SPELLING]
    answers = {name: field(name) for name in request.form}
    return change_names(game, form.applied_to(game), form.names, meaning, number, respelt, answers)


def _result(meaning: Meaning) -> Result:
    try:
        return Result(stored().sheet_after(_entry(stored(), meaning)))
    except ScorekeeperError as error:
        return Result(refusal=str(error))


def _questions() -> list[FigureQuestion]:
    """Those that "wrong seats" would bring, if the typed names can mean that."""
    game = stored().game
    names = DetailsForm(game).names
    return wrong_seats_questions(game, names) if Meaning.WRONG_SEATS in meanings(game, names) else []


def _carried(*left_out: str) -> dict[str, str]:
    """What was sent, with the version that the names were typed at, so that another phone's change is noticed."""
    return {name: value for name, value in request.form.items() if name not in left_out}


def _first_hands() -> dict[int, str]:
    """Where a substitute can start, the likeliest first."""
    sheet = stored().sheet
    coming = sheet.game.open_number
    played = {row.number: f"hand {row.number}" for row in reversed(sheet.rows) if row.counted}
    return {coming: "the next game" if sheet.outcome else f"hand {coming}", **played}


def _what_happened(possible: list[Meaning]) -> str:
    game = stored().game
    pairs = zip(game.latest_table.players, DetailsForm(game).names, strict=True)
    results = {meaning.value: _result(meaning) for meaning in possible}
    if _questions():
        results[Meaning.WRONG_SEATS] = Result()
    return render_template(
        "game/names_question.html",
        changed={seat: (old, new) for seat, (old, new) in enumerate(pairs) if old != new},
        results=results,
        first_hands=_first_hands(),
        is_over=stored().sheet.outcome is not None,
        carried=_carried("meaning"),
    )


def _new_partners(questions: list[FigureQuestion]) -> str:
    """The questions, or once they are answered the scores that they lead to."""
    result = _result(Meaning.WRONG_SEATS) if field("step") == "preview" else Result()
    return render_template(
        "game/new_partners.html",
        questions=questions,
        answers={question.key: field(question.key) for question in questions},
        before=stored().sheet,
        after=result.sheet,
        error=result.refusal,
        carried=_carried("step", *(question.key for question in questions)),
    )

"""Who is playing, and a game's title, date and options."""

from dataclasses import dataclass, replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.entry.log import Entry
from scorekeeper.engine.entry.seating import Meaning, change_names, meanings
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.store.entries import StoredGame
from scorekeeper.web.access import Role, needs
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.names import DetailsForm
from scorekeeper.web.forms.query import field, number_field
from scorekeeper.web.pages.settle.hands import hand_numbers
from scorekeeper.web.saving import save_and_return
from scorekeeper.web.services import stored

blueprint = Blueprint("details", __name__, url_prefix="/games/<game_id>")


@dataclass(frozen=True)
class Result:
    """What one meaning of the new names would come to."""

    sheet: Scoresheet | None = None
    refusal: str = ""


@blueprint.get("/details")
@needs(Role.KEEPER)
def page(error: str = "") -> str:
    game = stored().game
    dealer_is_fixed = game.hand(1).dealer is not None
    return render_template("table/details.html", form=DetailsForm(game), dealer_is_fixed=dealer_is_fixed, error=error)


@blueprint.post("/details")
@needs(Role.KEEPER)
def change() -> ResponseReturnValue:
    game, said = stored().game, field("meaning")
    try:
        if said == "ask" and len(possible := meanings(game, DetailsForm(game).names)) > 1:
            return _question(possible)
    except ScorekeeperError as error:
        return page(str(error)), status_of(error)
    meaning = Meaning(said) if said in list(Meaning) else Meaning.SPELLING
    return save_and_return(
        lambda current: _entry(current, meaning), page, lambda game: (replace(game, hands=()), game.latest_table)
    )


def _entry(current: StoredGame, meaning: Meaning) -> Entry:
    form, numbers = DetailsForm(current.game), hand_numbers(current)
    number = number_field("from_hand", numbers, default=numbers[-1])
    respelt = [seat for seat in range(len(form.names)) if field(f"meaning{seat}") == Meaning.SPELLING]
    return change_names(current.game, form.applied_to(current.game), form.names, meaning, number, respelt)


def _result(meaning: Meaning) -> Result:
    try:
        return Result(stored().sheet_after(_entry(stored(), meaning)))
    except ScorekeeperError as error:
        return Result(refusal=str(error))


def _question(possible: list[Meaning]) -> str:
    game = stored().game
    pairs = zip(game.latest_table.players, DetailsForm(game).names, strict=True)
    return render_template(
        "table/names_question.html",
        changed={seat: (old, new) for seat, (old, new) in enumerate(pairs) if old != new},
        results={meaning.value: _result(meaning) for meaning in possible},
        numbers=hand_numbers(stored()),
        # With the version that the names were typed at, so that another phone's change is still noticed.
        carried={name: value for name, value in request.form.items() if name != "meaning"},
    )

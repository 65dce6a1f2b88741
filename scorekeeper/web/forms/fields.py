"""Reads what is typed: single values, the base of every form class, and its fields."""

import datetime
from collections.abc import Iterable
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from markupsafe import Markup
from wtforms import Field, RadioField, SelectChoice, SelectField, StringField, TextAreaField, ValidationError
from wtforms.meta import DefaultMeta
from wtforms.widgets import DateInput, NumberInput

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.typed import parse_number, tidy
from scorekeeper.formats.record.values import read_date


def field(name: str, default: str = "") -> str:
    """Returns one value from the address or the form, with its spaces tidied."""
    return tidy(request.values.get(name, default))


def number_field(name: str, allowed: range, default: int | None = None) -> int:
    """Returns one number from the address or the form. Raises a ScorekeeperError if it is not allowed."""
    text = field(name)
    if not text and default is not None:
        return default
    if not text or parse_number(text) not in allowed:
        raise ScorekeeperError("That is not one of the choices. Go back and pick again.")
    return parse_number(text)


class Form(FlaskForm):  # type: ignore[misc]
    """The base of every form. Read a field's `.data`, and call `check()` to refuse bad input."""

    class Meta:
        csrf = False  # CSRFProtect checks every write, with or without a form class.

        def render_field(self, field: Field, render_kw: dict[str, Any]) -> Markup:
            """Fields stand inside their labels, so they need no ids that could clash with the page's."""
            return DefaultMeta().render_field(field, {"id": False, **render_kw})

    def __init__(self, **options: Any) -> None:
        # Left to itself, Flask-WTF would also fill the fields from JSON or uploads, which are not text.
        super().__init__(**{"formdata": request.form or None, **options})

    def check(self) -> None:
        """Raises a ScorekeeperError with the first fault that a field found. The engine checks the rules."""
        if not self.validate():
            raise ScorekeeperError(next(iter(self.errors.values()))[0])


class Text(StringField):
    """A line of text, with its spaces tidied. Never None."""

    data: str

    def process_data(self, value: str | None) -> None:
        self.data = value or ""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = tidy(valuelist[0]) if valuelist else ""


class Lines(TextAreaField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = valuelist[0] if valuelist else ""

    @property
    def lines(self) -> tuple[str, ...]:
        return tidy_lines((self.data or "").splitlines())


def tidy_lines(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, lines)))


class WholeNumber(Text):
    @property
    def number(self) -> int | None:
        return parse_number(self.data) if self.data else None


class SignedNumber(WholeNumber):
    """A number that may be negative. On a phone, its keyboard has a minus sign."""

    widget = NumberInput()


class Day(Text):
    widget = DateInput()

    @property
    def day(self) -> datetime.date | None:
        return read_date(self.data) if self.data else None


class SeatField(SelectField):
    """One of a table's seats. Left empty, it stays as the form was given it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=lambda value: None if value == "" else int(value), **options)

    def offer(self, table: Table, unchosen: str = "") -> None:
        self._seats = range(table.size)
        seats = [SelectChoice(str(seat), name) for seat, name in enumerate(table.players)]
        self.choices = [SelectChoice("", unchosen), *seats] if unchosen else seats

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist and (text := tidy(valuelist[0])):
            try:
                self.data = parse_number(text)
            except ScorekeeperError as error:
                raise ValueError(str(error)) from None

    def pre_validate(self, form: object) -> None:
        if self.data not in self._seats:
            raise ValidationError(f"Choose a {self.name} from the list.")


class SeatButtons(SeatField, RadioField):
    """A choice of seat, as a radio button beside each."""

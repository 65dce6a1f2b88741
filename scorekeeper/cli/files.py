"""Commands that work on files alone: score, check and pdf."""

from collections.abc import Iterator
from pathlib import Path

import click

from scorekeeper.engine.log.players import takeovers
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game
from scorekeeper.engine.words import count, figure, signed
from scorekeeper.formats.json_views import Json, check_view, score_view
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.summaries import game_name, start_note
from scorekeeper.rulebook.sentences import rules_in_a_line

from . import terminal
from .terminal import complain, files_argument, for_each_game, json_option, say, say_json


@click.command()
@files_argument
@json_option
def score(files: tuple[str, ...], as_json: bool) -> None:
    """Print the scoresheet of records, CSV sheets or workbooks."""

    def work(name: str, reading: Reading) -> None:
        if as_json:
            say_json(score_view(reading))
            return
        sheet = score_game(reading.game)
        for line in _scoresheet(sheet):
            say(line)
        if reading.audit:
            say(reading.audit.text)
        warn(name, (*reading.warnings, *sheet.warnings))

    for_each_game(files, as_json, work)


@click.command()
@files_argument
@json_option
def check(files: tuple[str, ...], as_json: bool) -> None:
    """Replay the cards and print the ruling. Exits 1 on a finding or a failed claim."""

    def work(name: str, reading: Reading) -> int:
        result = check_view(reading)
        if as_json:
            say_json(result)
        else:
            if len(files) > 1:
                say(name)
            for line in _ruling(result):
                say(line)
            warn(name, reading.warnings)
        faults = (hand["findings"] or (hand["claim"] or {}).get("holds") is False for hand in result["hands"])
        return terminal.FOUND_SOMETHING if any(faults) else 0

    for_each_game(files, as_json, work, for_scoring=False)


@click.command()
@click.argument("file")
@terminal.output_option("OUT.pdf")
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", show_default=True)
def pdf(file: str, output: Path, paper: str) -> None:
    """Print the scorecard of a record, CSV sheet or workbook."""
    from scorekeeper.printing.documents import scorecard
    from scorekeeper.printing.pdf import render_pdf

    if file != "-" and output.resolve() == Path(file).resolve():
        raise click.UsageError("The PDF would overwrite the game. Choose another name for it.")

    def work(name: str, reading: Reading) -> None:
        card = scorecard(score_game(reading.game))
        printed = render_pdf(card.html(), paper, card.one_page)
        terminal.write_file(output, printed.content)
        warn(name, (*reading.warnings, printed.warning))

    for_each_game([file], False, work)


def warn(name: str, warnings: tuple[str, ...]) -> None:
    for warning in filter(None, warnings):
        complain(f"{name}: warning: {warning}")


def _scoresheet(sheet: Scoresheet) -> Iterator[str]:
    labels = sheet.table.labels
    yield game_name(sheet.game)
    yield rules_in_a_line(sheet.table)
    if note := start_note(sheet.game):
        yield note
    for row in sheet.rows:
        state = "unfinished" if not row.hand.is_finished else "thrown in" if row.hand.thrown_in else ""
        yield ""
        yield f"Hand {row.number}" + (f" ({state or 'not counted'})" if state or not row.counted else "")
        if row.hand.subs:
            yield f"  {takeovers(sheet.game, row.number)}"
        for label, result, total in zip(row.table.labels, row.scores, row.after.totals, strict=True):
            if result.lines:
                yield f"  {label}: {signed(result.points)}, total {figure(total)}"
                yield from (f"  {signed(line.points):>7}  {line.text}" for line in result.lines)
    yield ""
    for label, total, bags in zip(labels, sheet.totals, sheet.standing.bags, strict=True):
        yield f"{label}: {figure(total)} ({count(bags, 'bag')})"
    yield f"{sheet.outcome.headline(sheet.table)}. {sheet.outcome.reason}" if sheet.outcome else "Still playing."


def _ruling(result: Json) -> Iterator[str]:
    if not result["hands"]:
        yield "There are no hands to check."
    for hand in result["hands"]:
        names = hand["players"]
        yield f"Hand {hand['number']}: {hand['summary']}"
        if hand["winners"]:
            yield f"  Tricks went to {', '.join(names[seat] for seat in hand['winners'])}."
        yield from (f"  {finding['text']}" for finding in hand["findings"])
        yield from (f"  {remark}" for remark in hand["remarks"])
        if hand["claim"]:
            yield f"  {hand['claim']['text']}"
            yield from (
                f"    {names[trick['leader']]} leads: {' '.join(trick['cards'])}" for trick in hand["claim"]["line"]
            )

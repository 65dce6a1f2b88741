"""What the commands share: options, reading files, and writing safely to a terminal."""

import json
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.formats.errors import FormatError
from scorekeeper.formats.reader import read_game
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.text import LARGEST_EVENT
from scorekeeper.whole_files import write_whole

FOUND_SOMETHING = 1
BAD_INPUT = 2
_STEERS_A_TERMINAL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each result.")
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    envvar="SCOREKEEPER_DATA",
    metavar="DIR",
    help="The data folder, if not the usual one.",
)
files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")


def output_option(metavar: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar=metavar)


def say(line: str = "", *, err: bool = False) -> None:
    click.echo(_STEERS_A_TERMINAL.sub(lambda found: ascii(found[0])[1:-1], line), err=err)


def complain(line: str) -> None:
    say(line, err=True)


def say_json(result: dict[str, Any]) -> None:
    click.echo(json.dumps(result))


def show_qr_code(text: str) -> None:
    """Two rows to a line, in a black and a white that no color scheme redefines."""
    import segno

    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    rows = map(list, segno.make(text, micro=False).matrix_iter())
    for upper in rows:
        lower = next(rows, [0] * len(upper))
        blocks = "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        click.secho(blocks, fg=16, bg=231)


def read_file(name: str) -> bytes:
    """No more of it than shows that it is too large for any reader."""
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(LARGEST_EVENT + 1)
    except OSError as error:
        raise FormatError(f"Cannot read this file: {error.strerror}.") from None
    return data


def write_file(path: Path, content: bytes) -> None:
    try:
        if str(path) == "-":
            click.echo(content, nl=False)
        else:
            write_whole(path, content)
    except OSError as error:
        raise ScorekeeperError(f"Cannot write {path}: {error.strerror}.") from None


def for_each_game(
    names: Iterable[str], as_json: bool, work: Callable[[str, Reading], int | None], *, for_scoring: bool = True
) -> None:
    for_each_file(names, as_json, lambda name, data: work(name, read_game(data, for_scoring=for_scoring)))


def for_each_file(names: Iterable[str], as_json: bool, work: Callable[[str, bytes], int | None]) -> None:
    """Does every file, reporting the bad ones, then exits with the worst status."""
    status = 0
    for name in names:
        try:
            status = max(status, work(name, read_file(name)) or 0)
        except FormatError as error:
            status = BAD_INPUT
            complain(f"{name}:{error.line}: {error}")
            if as_json:
                say_json({"error": {"line": error.line, "message": str(error)}})
    sys.exit(status)

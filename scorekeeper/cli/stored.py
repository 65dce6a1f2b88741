"""Commands that work on the data folder: import, export, backup and restore."""

import sys
from contextlib import closing
from pathlib import Path

import click

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import count
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.summaries import file_stem

from .files import warn
from .terminal import data_option, files_argument, for_each_file, json_option, output_option, say, say_json, write_file

_LONG_RUN = 50


@click.command("import")
@files_argument
@data_option
@json_option
def import_games(files: tuple[str, ...], data: Path | None, as_json: bool) -> None:
    """Store records or CSV sheets. A game that is already stored is not stored again."""
    from scorekeeper.store import Store
    from scorekeeper.store.links import link_path

    with_bar = len(files) >= _LONG_RUN and sys.stderr.isatty()

    def work(name: str, reading: Reading) -> None:
        game_id, duplicate = store.games.import_game(reading.game)
        warnings = reading.warnings + reading.audit_warnings
        if as_json:
            links = {role: link_path(token) for role, token in store.links.of_game(game_id).items()}
            say_json({"id": game_id, **links, "duplicate": duplicate, "warnings": warnings})
            return
        if duplicate or not with_bar:
            say(f"{name}: {'already stored' if duplicate else 'stored'} as {game_id}")
        warn(name, warnings)

    bar = click.progressbar(files, label="Importing", file=sys.stderr, show_pos=True, hidden=not with_bar)
    with closing(Store(data)) as store, bar as names:
        for_each_file(names, as_json, work)


@click.command()
@data_option
@output_option("FOLDER")
def export(data: Path | None, output: Path) -> None:
    """Write one record for each stored game."""
    from scorekeeper.store import Store

    with closing(Store(data)) as store:
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ScorekeeperError(f"Cannot make the folder {output}: {error.strerror}.") from None
        ids = store.listings.all_ids()
        for game_id in ids:
            game = store.games.load(game_id).game
            write_file(output / f"{file_stem(game)}-{game_id}.spades", write_record(game).encode())
    say(f"Wrote {count(len(ids), 'game')} to {output}.")


@click.command()
@data_option
@output_option("FILE")
def backup(data: Path | None, output: Path) -> None:
    """Copy the whole database to a file. Safe while the app runs."""
    from scorekeeper.store.database import backups
    from scorekeeper.store.database.folder import DataFolder

    backups.back_up(DataFolder.prepare(data), output)
    say(f"Backed up to {output}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace the whole database with a backup, keeping a copy of what it replaces."""
    from scorekeeper.store.database import backups
    from scorekeeper.store.database.folder import DataFolder

    kept = backups.restore(DataFolder.prepare(data), file)
    say(f"Restored from {file}." + (f" What it replaced is kept as {kept}." if kept else ""))


COMMANDS = (import_games, export, backup, restore)

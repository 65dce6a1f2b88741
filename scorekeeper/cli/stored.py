"""Commands that work on the data folder: import, export, backup and restore."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.words import count
from scorekeeper.formats.json_views import Json
from scorekeeper.formats.reader import holds_an_event, read_game
from scorekeeper.formats.reading import Reading
from scorekeeper.formats.record.writer import write_record
from scorekeeper.formats.sheet.writer import write_all_games
from scorekeeper.formats.summaries import file_stem, stem_of

from .files import warn
from .terminal import (
    data_option,
    files_argument,
    for_each_file,
    json_option,
    output_option,
    say,
    say_json,
    write_file,
)

_LONG_RUN = 50
_DIFFERS = "{} differs from the stored copy, which was left as it was. To take this one instead, add --replace."


@click.command("import")
@files_argument
@data_option
@json_option
@click.option("--replace", is_flag=True, help="Where a stored game or tournament differs, take the file's instead.")
def import_games(files: tuple[str, ...], data: Path | None, as_json: bool, replace: bool) -> None:
    """Store records, CSV sheets, workbooks or tournaments. What is already stored is not stored again."""
    from scorekeeper.formats.tournament.reader import read_event
    from scorekeeper.store import Store
    from scorekeeper.store.database.links import WATCHING
    from scorekeeper.store.links import link_path
    from scorekeeper.sync.arrival import CopyChoice, Relation
    from scorekeeper.sync.files import ImportResult, import_one

    with_bar = len(files) >= _LONG_RUN and sys.stderr.isatty()
    chosen = CopyChoice.TAKE if replace else None

    def report(name: str, imported: ImportResult, warnings: tuple[str, ...]) -> Json:
        arrival = imported.arrival
        is_new = arrival.relation == Relation.NEW
        if arrival.is_different and not replace:
            warnings += (_DIFFERS.format(f"This {arrival.noun}"),)
        if not as_json:
            if not (is_new and with_bar):
                noun = "tournament " if arrival.noun == "tournament" else ""
                say(f"{name}: {noun}{imported.outcome} as {imported.stored_id}")
            warn(name, warnings)
        return {"duplicate": not is_new, "relation": arrival.relation, "warnings": warnings}

    def keep(name: str, reading: Reading) -> Json:
        imported = import_one(store, reading.game_to_store, otherwise=chosen)
        game_id = imported.stored_id
        warnings = reading.warnings + store.games.load(game_id).sheet.warnings + reading.audit_warnings
        links = {role: link_path(token) for role, token in store.links.of_game(game_id).items()}
        return {"id": game_id, **links, **report(name, imported, warnings)}

    def keep_event(name: str, content: bytes) -> Json:
        reading = read_event(content)
        imported = import_one(store, reading, otherwise=chosen)
        links = {number: link_path(token) for number, token in store.event_links.of_event(imported.stored_id).items()}
        tables = [links[number + 1] for number in range(reading.event.tables)]
        answer = {"event": imported.stored_id, "watch": links[WATCHING], "tables": tables}
        return answer | report(name, imported, reading.warnings)

    def work(name: str, content: bytes) -> None:
        if holds_an_event(content):
            first = keep_event(name, content)
            more = list[Json]()
        else:
            first, *more = (keep(*game) for game in read_game(content).each_game(name))
        if as_json:
            say_json(first | {"more": more})

    bar = click.progressbar(files, label="Importing", file=sys.stderr, show_pos=True, hidden=not with_bar)
    with closing(Store(data)) as store, bar as names:
        for_each_file(names, as_json, work)


@click.command()
@data_option
@output_option("FOLDER")
@click.option("--csv", "as_csv", is_flag=True, help="Write one CSV of all the games instead; -o names the file.")
def export(data: Path | None, output: Path, as_csv: bool) -> None:
    """Write one record for each stored game, and one for each tournament."""
    from scorekeeper.store import Store

    with closing(Store(data)) as store:
        ids = store.listings.all_ids()
        sheets = (store.games.load(game_id).sheet for game_id in ids)
        events = [] if as_csv else store.events.listed()
        if as_csv:
            write_file(output, write_all_games(sheets))
        else:
            _write_records(output, zip(ids, sheets, strict=True))
        for event in events:
            record = store.events.record_of(event.id)
            write_file(output / f"{stem_of(event.title, event.day)}-{event.id}.event", record.encode())
    written = count(len(ids), "game") + (f" and {count(len(events), 'tournament')}" if events else "")
    say(f"Wrote {written} to {output}.", err=as_csv and str(output) == "-")


def _write_records(folder: Path, games: Iterable[tuple[str, Scoresheet]]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ScorekeeperError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    for game_id, sheet in games:
        write_file(folder / f"{file_stem(sheet.game)}-{game_id}.spades", write_record(sheet.game).encode())


@click.command()
@data_option
@output_option("FILE")
def backup(data: Path | None, output: Path) -> None:
    """Copy the whole database to a file, without its links. Safe while the app runs."""
    from scorekeeper.store.database import backups
    from scorekeeper.store.database.folder import DataFolder

    backups.back_up(DataFolder.prepare(data), output)
    say(f"Backed up to {output}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
@click.option("--merge", is_flag=True, help="Add its games to those that are stored instead, without doubles.")
@click.option("--replace", is_flag=True, help="With --merge: where a stored game differs, take the backup's.")
def restore(file: Path, data: Path | None, merge: bool, replace: bool) -> None:
    """Replace the whole database with a backup, keeping a copy of what it replaces."""
    from scorekeeper.store import Store
    from scorekeeper.store.backup_contents import read_backup
    from scorekeeper.store.database import backups
    from scorekeeper.store.database.folder import DataFolder
    from scorekeeper.sync.arrival import CopyChoice
    from scorekeeper.sync.backups import add_backup

    if merge:
        contents = read_backup(file, str(file))
        with closing(Store(data)) as store:
            plan, outcome = add_backup(store, contents, {}, CopyChoice.TAKE if replace else None)
        say(outcome)
        if not replace:
            warn(str(file), tuple(_DIFFERS.format(f"“{each.title}”") for each in plan.arrivals if each.is_different))
        return
    kept = backups.restore(DataFolder.prepare(data), file)
    say(f"Restored from {file}." + (f" What it replaced is kept as {kept}." if kept else ""))


COMMANDS = (import_games, export, backup, restore)

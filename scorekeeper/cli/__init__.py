"""The command line. Commands import what they need when they run, so `score` starts without Flask."""

import io
import sys

import click

from scorekeeper.engine.errors import ScorekeeperError

from . import files, serve, stored, suggest
from .terminal import BAD_INPUT, complain


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scorekeeper")
def commands() -> None:
    """Keeps score for Spades played with real cards. With no command, runs the app."""


for command in (serve.serve, files.score, files.check, files.pdf, suggest.suggest, *stored.COMMANDS):
    commands.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["serve", *arguments]
    try:
        commands.main(arguments, prog_name="scorekeeper")
    except ScorekeeperError as error:
        for line in str(error).splitlines():
            complain(line)
        sys.exit(BAD_INPUT)

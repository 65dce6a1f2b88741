"""The command line. Commands import what they need when they run, so `score` starts without Flask."""

import io
import sys

import click
from click_default_group import DefaultGroup

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.invocation import command_line

from . import advice, event, files, host, players, pocket, replica, serve, stored
from .terminal import BAD_INPUT, complain


class _Commands(DefaultGroup):  # type: ignore[misc]
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Only options fall to the default command, so that a mistyped one still gets its "Did you mean"."""
        command: click.Command | None = super().get_command(ctx, cmd_name)
        return command if cmd_name in self.commands or cmd_name.startswith("-") else None


@click.group(
    cls=_Commands, default="serve", default_if_no_args=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="scorekeeper", prog_name="scorekeeper")
def commands() -> None:
    """Keeps score for Spades played with real cards. With no command, runs the app."""


_ON_FILES = files.score, files.check, files.pdf, event.event, event.teams, *advice.COMMANDS
for command in (serve.serve, host.host, host.groups, replica.replica, *_ON_FILES, pocket.pocket, *stored.COMMANDS):
    commands.add_command(command)
commands.add_command(players.players)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected on Windows, it would have a code page with no minus sign or suits.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Click expands wildcards on Windows only when it is left to read the arguments itself.
        commands.main(prog_name=command_line(), complete_var="_SCOREKEEPER_COMPLETE")
    except ScorekeeperError as error:
        for line in str(error).splitlines():
            complain(line)
        sys.exit(BAD_INPUT)

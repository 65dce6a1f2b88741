"""The real program in a process of its own, forked from one that has already imported and compiled everything.

That saves half a second for each command, and a second or two for each server. Tests of how the program starts and
stops use `Server` or `subprocess`.
"""

import multiprocessing
import os
import socket
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess
from typing import IO

from scorekeeper.cli import main
from tests.support.serving import SCOREKEEPER, Server

_context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_context.set_forkserver_preload(["tests.support.forked", "tests.support.preloaded"])


class ForkedServer(Server):
    def _launch(self, command: list[str], environment: dict[str, str]) -> IO[str]:
        near_end, far_end = socket.socketpair()
        with near_end, far_end:
            self._output = near_end.makefile(encoding="utf-8")
            self.process = _context.Process(target=_serve, args=[command[len(SCOREKEEPER) :], environment, far_end])
            self.process.start()
        return self._output

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self._output.close()

    def __exit__(self, *details: object) -> None:
        self.kill()


def run_forked(arguments: list[str], stdin: str, cwd: Path, environment: dict[str, str]) -> CompletedProcess[str]:
    """Runs a command to its end, as `subprocess.run` would. It is killed after a minute."""
    with tempfile.TemporaryDirectory() as folder:
        streams = Path(folder)
        (streams / "in").write_text(stdin, "utf-8")
        process = _context.Process(target=_run_command, args=[arguments, environment, cwd, streams])
        process.start()
        process.join(60)
        process.kill()
        process.join()
        printed = (streams / "out").read_text("utf-8")
        complaints = (streams / "err").read_text("utf-8")
    return CompletedProcess(arguments, process.exitcode, printed, complaints)


def _serve(arguments: list[str], environment: dict[str, str], output: socket.socket) -> None:
    sys.stdout = output.makefile("w", encoding="utf-8")
    _run_program(arguments, environment)


def _run_command(arguments: list[str], environment: dict[str, str], cwd: Path, streams: Path) -> None:
    os.chdir(cwd)
    sys.stdin = (streams / "in").open(encoding="utf-8")
    sys.stdout = (streams / "out").open("w", encoding="utf-8")
    sys.stderr = (streams / "err").open("w", encoding="utf-8")
    _run_program(arguments, environment)


def _run_program(arguments: list[str], environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    sys.argv[1:] = arguments
    main()

"""The real server in a process of its own, forked from one that has already imported and compiled everything.

That saves a second or two for each test. Tests of how the program starts and stops use `Server` itself.
"""

import multiprocessing
import os
import re
import socket
import sys

from scorekeeper.cli import main
from tests.support.serving import PLAIN_HTTP_NAME, SCOREKEEPER, Server

_context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_context.set_forkserver_preload(["tests.support.forked", "tests.support.preloaded"])


class ForkedServer(Server):
    def start(self) -> None:
        """Also after a kill, on the same port."""
        arguments = [*self._command[len(SCOREKEEPER) :], "--port", str(self.port), "--allow-host", PLAIN_HTTP_NAME]
        near_end, far_end = socket.socketpair()
        with near_end, far_end:
            self._output = near_end.makefile(encoding="utf-8")
            self.process = _context.Process(target=_run_command, args=[arguments, dict(os.environ), far_end])
            self.process.start()
        self.banner = ""
        while "Ctrl+C" not in self.banner and (line := self._output.readline()):
            self.banner += line
        address = re.search(r"127\.0\.0\.1:(\d+)", self.banner)
        if not address:
            raise RuntimeError(f"The server did not start: {self.banner}")
        self.port = int(address[1])
        link = re.search(r"/join/\S+", self.banner)
        self.host_path = link[0] if link else "/"

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self._output.close()

    def __exit__(self, *details: object) -> None:
        self.kill()


def _run_command(arguments: list[str], environment: dict[str, str], output: socket.socket) -> None:
    """Takes on the test's environment, as a process that the test had started would."""
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    sys.argv[1:] = arguments
    sys.stdout = output.makefile("w", encoding="utf-8")
    main()

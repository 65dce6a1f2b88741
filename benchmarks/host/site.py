"""The programs that an operator runs, and what they use."""

import asyncio
import ipaddress
import os
import signal
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from benchmarks.measuring import cpu_seconds, megabytes
from tests.support import ROOT
from tests.support.caddy import Caddy
from tests.support.hosted import HostServer, free_port
from tests.support.litestream import Storage
from tests.support.serving import SCOREKEEPER

from .browser import Browser

_SECONDS_BETWEEN_LOOKS = 2


class Site:
    def __init__(self, folder: Path) -> None:
        self._programs = ExitStack()
        port = free_port()
        self.caddy = self._programs.enter_context(Caddy(folder / "caddy", port))
        self.caddy.tls.set_alpn_protocols(["h2"])
        self.app = self._programs.enter_context(HostServer(folder / "data", port=port, public_url=self.caddy.url))
        self._folder = folder
        self._addresses = iter(ipaddress.ip_network("127.1.0.0/16").hosts())
        self._others = {"Caddy": self.caddy.process.pid}

    def new_address(self) -> str:
        return str(next(self._addresses))

    def browser(self, source: str = "") -> Browser:
        return Browser(self.caddy.port, self.caddy.tls, source or self.new_address())

    def restart_the_app(self) -> None:
        self.app.process.terminate()
        self.app.process.communicate()
        self.app.start()

    @contextmanager
    def copying_to_a_replica(self) -> Iterator[None]:
        """The bucket starts empty, so the job never rests. It has the priority that its systemd unit gives it.

        A real bucket is on another machine, so this one keeps off the groups' disk.
        """
        command = ["nice", "-n", "10", *SCOREKEEPER, "replica", "copy", "--data", str(self._folder / "data")]
        with tempfile.TemporaryDirectory(dir="/dev/shm") as bucket, Storage(Path(bucket)) as storage:
            for thread in psutil.Process(storage.process.pid).threads():
                os.setpriority(os.PRIO_PROCESS, thread.id, 10)
            # Linux gives a new session its own share of the processor, however nice it is.
            job = subprocess.Popen(command, cwd=ROOT, env=storage.environment, process_group=0)
            self._others["replica job"] = job.pid
            try:
                yield
            finally:
                del self._others["replica job"]
                os.killpg(job.pid, signal.SIGKILL)
                job.wait()
            print(f"  it copied {len(set(storage.groups())):,} groups")

    async def with_usage(self, work: Awaitable[str]) -> str:
        """Returns the work's report, and what each program used meanwhile."""
        programs = {"app": self.app.process.pid, **self._others}
        started = time.perf_counter()
        own_cpu = time.process_time()
        cpu = {name: cpu_seconds(pid) for name, pid in programs.items()}
        peaks = Counter[str]()
        working = asyncio.ensure_future(work)
        while not working.done():
            await asyncio.wait([working], timeout=_SECONDS_BETWEEN_LOOKS)
            now = {name: round(megabytes(pid)) for name, pid in programs.items()}
            peaks |= Counter({**now, "together": sum(now.values())})
        seconds = time.perf_counter() - started
        cores = {name: (cpu_seconds(pid) - cpu[name]) / seconds for name, pid in programs.items()}
        cores["together"] = sum(cores.values())
        used = "; ".join(f"{name} {cores[name]:.2f} cores, {peaks[name]} MB" for name in cores)
        return f"{working.result()}\n  {used} (the phones took {(time.process_time() - own_cpu) / seconds:.2f} cores)"

    def close(self) -> None:
        self._programs.close()

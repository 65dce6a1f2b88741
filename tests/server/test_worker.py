import logging
import os
import shutil
import sys
import threading
import time
import warnings
from contextlib import closing

import psutil
import pytest

from scorekeeper.engine.cards import parse_card
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.server.worker import TooLarge, Worker
from scorekeeper.store.errors import DatabaseGone, GroupFull
from scorekeeper.web.hosting import Busy
from tests.support.serving import Server
from tests.support.visitor import Visitor


def test_a_worker_that_overruns_is_stopped_and_never_queues_the_server_full():
    worker = Worker("thinking", most_in_line=1, seconds=0.5)
    refusals = []

    def wait():
        with pytest.raises(Busy) as refusal:
            worker.call(eval, "__import__('time').sleep(60)")
        refusals.append(str(refusal.value).split(" thinking")[0])

    threads = [threading.Thread(target=wait) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(refusals) == ["Scorekeeper had to give up", "Scorekeeper is busy"]


def test_a_refusal_comes_back_whole_and_a_crashed_worker_is_replaced():
    with closing(Worker("reading", most_in_line=1, seconds=30)) as worker:
        with pytest.raises(ScorekeeperError, match="not a card"):
            worker.call(parse_card, "ZZ")
        with pytest.raises(Busy, match="had to give up"):
            worker.call(os._exit, 1)
        assert worker.call(parse_card, "10h") == "TH"


def test_no_worker_outlives_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        visitor = Visitor(server.port)
        assert "claim holds" in visitor.get("/settle/claim?h0=AH&h1=2H&h2=4H&h3=3H&claimer=0&lead=0&do=judge").text
        workers = psutil.Process(server.process.pid).children(recursive=True)
        server.kill()
    _, alive = psutil.wait_procs(workers, timeout=10)
    assert workers
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []


def refuse_as_full():
    raise GroupFull(2 << 20)


def fail_on(name):
    logging.getLogger("a library").warning("No glyph for %s", name)
    warnings.warn(f"A worksheet called {name}", stacklevel=1)
    raise KeyError(name)


def open_files(*_):
    return [file.path for file in psutil.Process().open_files() if "scorekeeper.db" in file.path]


def test_a_refusal_with_arguments_of_its_own_comes_back_whole():
    with closing(Worker("reading", most_in_line=1, seconds=30)) as worker, pytest.raises(GroupFull) as refusal:
        worker.call(refuse_as_full)
    assert str(refusal.value) == str(GroupFull(2 << 20))


def test_a_failure_is_logged_by_its_place_and_quotes_nothing(capfd):
    with closing(Worker("reading", most_in_line=1, seconds=30)) as worker, pytest.raises(Busy):
        worker.call(fail_on, "Zelda")
    log = capfd.readouterr().err
    assert ("in fail_on" in log, "KeyError" in log, "Zelda" in log) == (True, True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory.")
def test_a_job_that_needs_too_much_memory_is_refused_and_the_next_is_done():
    with closing(Worker("reading", most_in_line=1, seconds=30, megabytes=50)) as worker:
        with pytest.raises(TooLarge):
            worker.call(eval, "[str(number) for number in range(10**7)][0]")
        assert worker.call(parse_card, "10h") == "TH"


def test_an_idle_worker_ends_and_the_next_job_starts_another():
    with closing(Worker("reading", most_in_line=1, seconds=30, idle_seconds=0.05)) as worker:
        first = worker.call(os.getpid)
        for _ in range(3000):
            if not psutil.pid_exists(first):
                break
            time.sleep(0.01)
        assert worker.call(os.getpid) != first


def test_a_store_is_open_in_a_worker_for_its_job_alone_and_is_never_made_anew(store):
    with closing(Worker("reading", most_in_line=1, seconds=30)) as worker:
        assert worker.call(open_files, store)
        assert worker.call(open_files) == []
        store.close()
        shutil.rmtree(store.folder.path)
        with pytest.raises(DatabaseGone):
            worker.call(open_files, store)
    assert not store.folder.path.exists()

import os
import threading
from contextlib import closing

import psutil
import pytest

from scorekeeper.engine.cards import parse_card
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.server.worker import Worker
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
    assert sorted(refusals) == ["The laptop had to give up", "The laptop is busy"]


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

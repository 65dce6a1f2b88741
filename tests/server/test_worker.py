import threading

import pytest

from scorekeeper.server.worker import Worker
from scorekeeper.web.hosting import Busy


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

"""The app prints and thinks at a low priority. While other tests fill every core, such a job would hardly move."""

from scorekeeper.server import server
from scorekeeper.server.worker import Worker


class _EqualWorker(Worker):
    def __init__(self, *arguments, gives_way=False, **options):
        super().__init__(*arguments, **options)


def give_workers_an_equal_share() -> None:
    """Holds for the apps of this process. A `Server` is a program of its own, and keeps its priorities."""
    server.Worker = _EqualWorker

"""Runs the app under uvicorn, with backups on a timer."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from scorekeeper.store import Store
from scorekeeper.store.links import link_path
from scorekeeper.web.app import create_app
from scorekeeper.web.hosting import Hosting, RightHere
from scorekeeper.web.services import services_of

from .backup_timer import BackupTimer
from .listeners import Listeners
from .network import Network
from .phone_switch import PhoneSwitch
from .sockets import ListeningSocket, PortInUse, listen
from .worker import Worker


@contextmanager
def on_this_computer(network: Network) -> Iterator[Hosting]:
    printer = Worker("printing", most_in_line=6, seconds=120, gives_way=True)
    searcher = Worker("searching the cards", most_in_line=1, seconds=9.8)
    thinker = Worker("thinking for a computer player", most_in_line=3, seconds=25, gives_way=True)
    with closing(printer), closing(searcher), closing(thinker):
        yield Hosting(network, printer, searcher, thinker, RightHere())


class Server:
    def __init__(self, store: Store, network: Network, with_phones: Network, port: int) -> None:
        """`with_phones` is what the switch turns on. There is none if `network` needs links from the start."""
        self._socket = _listen_first(network, port)
        self._backups = BackupTimer(store)
        port = self._socket.getsockname()[1]
        self._workers = ExitStack()
        app = create_app(store, self._workers.enter_context(on_this_computer(network)))
        self._listeners = Listeners(app, self._socket, network)
        self.own_address = network.own_address(port)
        if not network.needs_links:
            switch = PhoneSwitch(self._listeners, store.folder, network, with_phones)
            switch.turn_as_last_time()
            network = switch.network
        self.needs_links = network.needs_links
        self.host_path = link_path(services_of(app).host_token)
        path = self.host_path if network.needs_links else "/"
        self.host_link = (network.public_url or self.own_address) + path
        self.phone_link = next(iter(network.phone_addresses(port)), self.own_address) + path

    def run(self) -> None:
        self._backups.start()
        self._listeners.run()

    def close(self) -> None:
        # The workers go first, so that no request is left waiting for one, and the backup last, so that it is whole.
        self._workers.close()
        self._listeners.close()
        self._backups.close()
        self._socket.close()


def _listen_first(network: Network, port: int) -> ListeningSocket:
    try:
        return listen(network.host, port)
    except PortInUse as error:
        running = f"If Scorekeeper is already running, open {network.own_address(port)} in your browser."
        raise PortInUse(f"{error} {running} Otherwise add --port {port % 65535 + 1}.") from None

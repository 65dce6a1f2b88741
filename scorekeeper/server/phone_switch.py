"""Lets phones in while the app runs, on the network that the computer is on, and remembers that it did."""

import logging
import threading
from dataclasses import replace

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.store.database.folder import DataFolder
from scorekeeper.store.errors import plain_errors
from scorekeeper.web.hosting import Entrance

from .listeners import Listeners
from .network import EVERY_ADDRESS, Network
from .sockets import ListeningSocket, listen_beside

_REMEMBERED = "phones-let-in"
"""A file of the addresses that the computer had then."""


class PhoneSwitch:
    """Phones get a socket of their own, which never serves a request without the access rules."""

    def __init__(self, listeners: Listeners, folder: DataFolder, alone: Network, with_phones: Network) -> None:
        self._listeners = listeners
        self._folder = folder
        self._alone = alone
        self._with_phones = with_phones
        self._needs_a_socket = with_phones.host != alone.host
        self._turning = threading.Lock()
        self._use(alone)

    def turn_as_last_time(self) -> None:
        file = self._folder.path / _REMEMBERED
        addresses = file.read_text("ascii", "ignore").split() if file.is_file() else []
        network = replace(self._with_phones, let_in_at=frozenset(addresses))
        if network.open_addresses():
            try:
                self._open(network)
            except ScorekeeperError as error:
                logging.getLogger(__name__).warning("%s", error)

    def turn_on(self) -> None:
        network = self._with_phones.as_it_is_now()
        if not network.open_addresses():
            raise ScorekeeperError("This computer is on no network. Join the Wi-Fi, then try again.")
        with self._turning:
            if network != self.network:
                self._listeners.close_second()
                self._open(network)

    def turn_off(self) -> None:
        with self._turning:
            self._listeners.close_second()
            self._use(self._alone)
            with plain_errors(self._folder.path):
                (self._folder.path / _REMEMBERED).unlink(missing_ok=True)

    def _open(self, network: Network) -> None:
        self._use(network)
        second = None
        try:
            if self._needs_a_socket:
                second = self._socket_for(network)
            self._folder.write_private(_REMEMBERED, "\n".join(network.let_in_at or ()))
        except ScorekeeperError as error:
            if second:
                second.close()
            self._use(self._alone)
            raise ScorekeeperError(f"Phones could not be let in. {error}") from None
        if second:
            self._listeners.open_second(second, Entrance(network))

    def _socket_for(self, network: Network) -> ListeningSocket:
        second = listen_beside(self._listeners.first_socket, network.host)
        if network.host == EVERY_ADDRESS:
            second.only_at = network.let_in_at or ()
        return second

    def _use(self, network: Network) -> None:
        self.network = network
        self._listeners.set_first_entrance(Entrance(network, self))

"""The host command, and the operator's commands for its groups."""

import gc
import ipaddress
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import click

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.words import count

from .terminal import data_option, say

_THIS_MACHINE = "127.0.0.1", "::1"


@click.command()
@click.option("--public-url", required=True, metavar="URL", help="The address that people open: HTTPS, or loopback.")
@click.option("--host", "address", default="127.0.0.1", metavar="H", show_default=True, help="Where to listen.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="P", show_default=True)
@data_option
@click.option(
    "--server",
    type=click.Choice("abcdefghijklmnopqrstuvwxyz"),
    default="a",
    metavar="LETTER",
    show_default=True,
    help="The first letter of the groups that are made here.",
)
@click.option(
    "--proxy",
    multiple=True,
    metavar="ADDRESS",
    help="A proxy, or a network of them, whose X-Forwarded-For is believed. For an HTTPS URL, this machine by default.",
)
@click.option(
    "--pocket",
    type=click.Path(path_type=Path),
    default="dist/pocket",
    metavar="FOLDER",
    show_default=True,
    help="The pocket edition, which is served if it has been built there.",
)
@click.option(
    "--keep-idle-days", type=click.IntRange(1), metavar="N", help="Delete groups that have not changed for this long."
)
def host(
    public_url: str,
    address: str,
    port: int,
    data: Path | None,
    server: str,
    proxy: tuple[str, ...],
    pocket: Path,
    keep_idle_days: int | None,
) -> None:
    """Run the app for many groups, behind an HTTPS proxy."""
    gc.disable()  # As in `serve`.
    from scorekeeper.host.app import HostApp
    from scorekeeper.host.context import HostOptions
    from scorekeeper.host.logs import log_to_standard_error
    from scorekeeper.host.server import OPEN_FILES, serve
    from scorekeeper.server.signals import stopping_cleanly
    from scorekeeper.server.sockets import listen

    gc.freeze()
    gc.enable()

    public_url = _checked_url(public_url)
    proxies = _checked_proxies(proxy or (_THIS_MACHINE if public_url.startswith("https:") else ()))
    options = HostOptions(public_url, server, pocket.resolve(), keep_idle_days)
    log_to_standard_error()
    with (
        stopping_cleanly(),
        listen(address, port, wanted=OPEN_FILES) as listening,
        closing(HostApp(data, options)) as app,
    ):
        say(f"Scorekeeper is listening on {address}:{listening.getsockname()[1]}, for {public_url}")
        say(f"Groups are kept in {app.host.folders.groups}. Press Ctrl+C to stop.")
        serve(app, listening, proxies)


def _checked_url(url: str) -> str:
    from scorekeeper.server.network import is_loopback

    try:
        parts = urlsplit(url)
        is_private = parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname or ""))
        is_bare = parts.hostname and parts.port != 0 and not (parts.path.strip("/") or parts.query or parts.fragment)
    except ValueError:
        is_private = is_bare = False
    if not (is_private and is_bare):
        raise ScorekeeperError(
            "--public-url must be an HTTPS address with no path, like https://spades.example.org. "
            "To try it on this computer, use http://127.0.0.1:8765."
        )
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _checked_proxies(proxies: tuple[str, ...]) -> list[str]:
    try:
        return [str(ipaddress.ip_network(each, strict=False)) for each in proxies]
    except ValueError:
        raise ScorekeeperError("--proxy must be an address or a network, like 10.0.0.2 or 10.0.0.0/24.") from None


@click.group()
def groups() -> None:
    """Look after a host's groups. These work while it runs."""


@groups.command("list")
@data_option
def list_groups(data: Path | None) -> None:
    """List them, the largest first. No names are shown."""
    from scorekeeper.host.expiry import last_change_of
    from scorekeeper.host.folders import GroupFolders
    from scorekeeper.store.group import survey

    folders = GroupFolders(data)
    sizes = {group_id: folders.size_of(group_id) for group_id in folders.ids()}
    for group_id in sorted(sizes, key=sizes.__getitem__, reverse=True):
        try:
            found = survey(folders.folder_of(group_id).database)
        except ScorekeeperError:
            about = "cannot be read"
        else:
            state = ", deleted" if found.record.deleted else "" if found.has_scored else ", never scored"
            about = f"{count(found.games, 'game')}, last changed {last_change_of(found):%Y-%m-%d}{state}"
        say(f"{group_id} {sizes[group_id] / 2**20:7.1f} MB  {about}")
    sign_up = "open" if folders.is_sign_up_open else "closed"
    megabytes = sum(sizes.values()) / 2**20
    say(f"{count(len(sizes), 'group')} in {folders.groups}, {megabytes:.1f} MB. Sign-up is {sign_up}.")


@groups.command()
@click.argument("group_id", metavar="ID")
@data_option
def remove(group_id: str, data: Path | None) -> None:
    """Erase one for good, from replicas too."""
    from scorekeeper.host.folders import GroupFolders

    GroupFolders(data).erase(group_id)
    say(f"Group {group_id} is erased.")


@groups.command()
@data_option
def close_sign_up(data: Path | None) -> None:
    """Take no new groups. Those that are here play on."""
    from scorekeeper.host.folders import GroupFolders

    GroupFolders(data).set_sign_up(is_open=False)
    say("Sign-up is closed.")


@groups.command()
@data_option
def open_sign_up(data: Path | None) -> None:
    """Take new groups again."""
    from scorekeeper.host.folders import GroupFolders

    GroupFolders(data).set_sign_up(is_open=True)
    say("Sign-up is open.")

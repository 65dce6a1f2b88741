"""The serve command."""

import gc
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

import click

from .terminal import data_option, say, show_qr_code


@click.command()
@click.option("--host", metavar="H", help="The address to listen on. Any but this computer's own implies --lan.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="P", show_default=True)
@data_option
@click.option("--lan", is_flag=True, help="Let phones on this network in. Everyone then needs a link.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    envvar="SCOREKEEPER_ALLOW_HOST",
    help="Another name that this server is reached by. Under it, everyone needs a link.",
)
@click.option(
    "--public-url", metavar="URL", help="The address of an HTTPS proxy in front. Implies --lan's access rules."
)
@click.option(
    "--phones-host", metavar="H", help="Where the app's Let phones in listens. By default --host, or every address."
)
def serve(
    host: str | None,
    port: int,
    data: Path | None,
    lan: bool,
    no_browser: bool,
    allow_host: tuple[str, ...],
    public_url: str | None,
    phones_host: str | None,
) -> None:
    """Run the app."""
    # Modules never become garbage. Searching them for it slows the start, and later stalls a tap for 40 ms at a time.
    gc.disable()
    from scorekeeper.server.network import Network
    from scorekeeper.server.server import Server
    from scorekeeper.server.signals import stopping_cleanly

    from .recovery import open_store

    gc.freeze()
    gc.enable()

    network = Network.choose(host, lan, allow_host, public_url)
    with_phones = Network.choose(phones_host or host, True, allow_host, public_url)
    with (
        stopping_cleanly(),
        closing(open_store(data)) as store,
        closing(Server(store, network, with_phones, port)) as server,
    ):
        say(f"Scorekeeper is running at {server.own_address}")
        if server.needs_links:
            say(f"Host link (it opens everything, so keep it to yourself): {server.host_link}")
            if server.phone_link != server.host_link:
                say(f"The same for your own phone: {server.phone_link}")
            show_qr_code(server.phone_link)
            say("To let the others in, open a game and choose Invite.")
        else:
            say("Only this computer can reach it. To let phones in, choose Invite on its home page.")
            if allow_host:
                say(f"Under an added name, the host starts at {server.host_path} (keep it to yourself).")
        say(f"Games are kept in {store.folder.path}. Leave this window open. Press Ctrl+C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.host_link], daemon=True).start()
        server.run()

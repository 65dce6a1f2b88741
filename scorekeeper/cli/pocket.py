"""The pocket command."""

import shutil
from contextlib import suppress
from pathlib import Path

import click

from scorekeeper.engine.errors import ScorekeeperError

from .terminal import complain, output_option, say


@click.command()
@output_option("FOLDER")
@click.option(
    "--pyodide", type=click.Path(path_type=Path), metavar="FOLDER", help="An unpacked Pyodide, in place of npm's."
)
@click.option("--laptop-url", default="", metavar="URL", help="Where players can get Scorekeeper for a laptop.")
@click.option("--serve", is_flag=True, help="Then serve it to this computer.")
@click.option("--port", type=click.IntRange(0, 65535), default=8766, metavar="P", show_default=True)
def pocket(output: Path, pyodide: Path | None, laptop_url: str, serve: bool, port: int) -> None:
    """Write a site that runs in a phone, with no laptop."""
    from scorekeeper.pocket.builder import preview, runtime, site

    if laptop_url and not laptop_url.startswith(("https://", "http://")):
        raise ScorekeeperError("--laptop-url must start with https:// or http://.")
    site.check_folder(output)
    python = runtime.from_folder(pyodide) if pyodide else runtime.from_npm()
    node = shutil.which("node")
    if node:
        say("Building the site. This takes about half a minute.")
    else:
        complain("Node.js is missing, so the Python is not compiled. The site works, but is much slower to launch.")
    files = site.site_files(python, node, laptop_url)
    site.write_site(files, output)
    say(f"Wrote {sum(map(len, files.values())) / 1e6:.1f} MB to {output}. For phones, put it on any HTTPS host.")
    if serve:
        with preview.preview_server(output, port) as server, suppress(KeyboardInterrupt):
            say(f"To try it on this computer, open http://127.0.0.1:{server.server_port}/ and press Ctrl+C to stop.")
            server.serve_forever()

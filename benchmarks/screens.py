"""Pictures of every screen at every size, and of every PDF, as contact sheets: `python -m benchmarks.screens`."""

import base64
import html
import io
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click
import pypdfium2
from playwright.sync_api import Browser, sync_playwright

from scorekeeper.store import Store
from tests.support.chromium import launch_chromium
from tests.support.host_screens import host_screens
from tests.support.hosted import HostServer
from tests.support.pocket.device import Device
from tests.support.pocket.screens import pocket_screens
from tests.support.pocket.site import Host, build_site
from tests.support.screen import Screen
from tests.support.screens import SIZES, game_pages, game_states, other_pages, printouts
from tests.support.serving import Server
from tests.support.visitor import Visitor
from tests.support.waiting_screens import waiting_taps

Picture = tuple[str, bytes]
_SHEET_WIDTH = 2000
_WIDEST_PICTURE = 650
_PAGES_OF_A_PDF = 2


def _pictures(browser: Browser, server: Server, screens: Sequence[Screen], size: str, dark: bool) -> Iterator[Picture]:
    width, height = SIZES[size]
    with browser.new_context(
        viewport={"width": width, "height": height},
        is_mobile=width < 1000,
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
        base_url=f"http://127.0.0.1:{server.port}",
    ) as context:
        page = context.new_page()
        page.goto(server.host_path)
        for screen in screens:
            screen.show(page)
            yield screen.name, page.screenshot()


def _printed(visitor: Visitor, store: Store) -> Iterator[Picture]:
    for name, path in printouts(store):
        with closing(pypdfium2.PdfDocument(visitor.get(path).body)) as pdf:
            for number in range(min(len(pdf), _PAGES_OF_A_PDF)):
                pdf[number].render(scale=1.5).to_pil().save(png := io.BytesIO(), "PNG")
                yield f"{name}, page {number + 1} of {len(pdf)}", png.getvalue()


def _in_a_pocket(browser: Browser, folder: Path, dark: bool) -> Iterator[Picture]:
    options = {"viewport": dict(zip(("width", "height"), SIZES["small"], strict=True))}
    with Host(build_site(folder / "site"), folder / "www") as host:
        scheme = "dark" if dark else "light"
        with closing(
            Device(browser.browser_type, folder / "phone", host.url, color_scheme=scheme, **options)
        ) as device:
            for name, phone in pocket_screens(device, host):
                yield name, phone.tab.screenshot()


def _on_a_host(browser: Browser, folder: Path, dark: bool) -> Iterator[Picture]:
    width, height = SIZES["small"]
    with (
        HostServer(folder / "host") as server,
        browser.new_context(
            viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light", base_url=server.url
        ) as context,
    ):
        page = context.new_page()
        for name in host_screens(page):
            yield name, page.screenshot(animations="disabled")


def _write_sheet(browser: Browser, pictures: Sequence[Picture], width: int, path: Path) -> None:
    figures = "".join(
        f'<figure style="margin: 4px">{html.escape(name)}<br>'
        f'<img width="{width}" src="data:image/png;base64,{base64.b64encode(png).decode()}"></figure>'
        for name, png in pictures
    )
    with closing(browser.new_page(viewport={"width": _SHEET_WIDTH, "height": 100})) as page:
        style = "display: flex; flex-wrap: wrap; margin: 0; background: #999; font: 14px sans-serif"
        page.set_content(f'<body style="{style}">{figures}</body>')
        page.screenshot(path=path, full_page=True)
    print(path)


@click.command()
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), default="dist/screens")
@click.option("--only", type=click.Choice([*SIZES, "paper", "pocket", "host"]), multiple=True, help="Only these.")
@click.option("--dark", is_flag=True)
def main(output: Path, only: tuple[str, ...], dark: bool) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--lan") as server,
        closing(Store(Path(folder))) as store,
        sync_playwright() as playwright,
        closing(launch_chromium(playwright)) as browser,
    ):
        screens = [*game_pages(store), *game_states(store), *other_pages(store), *waiting_taps(store)]
        for name in only or (*SIZES, "paper", "pocket", "host"):
            if name == "paper":
                pictures, width = list(_printed(Visitor(server.port, server.host_path), store)), _WIDEST_PICTURE
            elif name == "pocket":
                pictures, width = list(_in_a_pocket(browser, Path(folder), dark)), SIZES["small"][0]
            elif name == "host":
                pictures, width = list(_on_a_host(browser, Path(folder), dark)), SIZES["small"][0]
            else:
                pictures = list(_pictures(browser, server, screens, name, dark))
                width = min(SIZES[name][0], _WIDEST_PICTURE)
            _write_sheet(browser, pictures, width, output / f"{name}{'-dark' if dark else ''}.png")


if __name__ == "__main__":
    main()

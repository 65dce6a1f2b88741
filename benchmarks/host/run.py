"""10,000 groups stored, and 500 of them playing on 2,000 phones, with 50 taps a second."""

import argparse
import asyncio
import gc
import resource
import tempfile
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path

from tests.support.kills import kill_host_while_tapping

from . import scenes
from .groups import MOST_GAMES, SHARES, StoredGroup, store_groups, usual_sizes
from .site import Site
from .tables import Tables

_PARTS = "play", "wake", "lists", "flood", "replica", "restart", "kills"
_SLEEPERS = [*SHARES] * 20 + [MOST_GAMES] * 4
"""The sizes of those that are woken."""


async def _together(*works: Awaitable[str]) -> str:
    return "\n".join(await asyncio.gather(*works))


async def _under_load(site: Site, groups: list[StoredGroup], options: argparse.Namespace) -> None:
    largest, *others = groups
    sleepers = {group: await scenes.owner_of(site, group) for group in others[: len(_SLEEPERS)]}
    site.restart_the_app()
    tables = Tables(site, [largest, *others[len(_SLEEPERS) :][: options.playing - 1]])
    await tables.sit_down()
    # The phones' own pauses would count against the host.
    gc.freeze()
    seconds = options.seconds
    if "play" in options.only:
        print(f"{options.playing} groups play, on {len(tables.phones):,} phones")
        print(await site.with_usage(tables.play(seconds)))
    if "wake" in options.only:
        print("Sleeping groups are opened meanwhile")
        print(await site.with_usage(_together(tables.play(seconds), scenes.wake(sleepers, seconds))))
    flooder = next(group for group in sleepers if group.games == MOST_GAMES)
    if "lists" in options.only:
        print(f"A group of {MOST_GAMES:,} games floods the host with its longest lists")
        flood = scenes.flood(sleepers[flooder], scenes.long_lists(flooder), seconds)
        print(await site.with_usage(_together(tables.play(seconds), flood)))
    if "flood" in options.only:
        print("It floods the host with PDFs and searches")
        flood = scenes.flood(sleepers[flooder], scenes.pdfs_and_searches(flooder), seconds)
        print(await site.with_usage(_together(tables.play(seconds), flood)))
    if "replica" in options.only:
        print("The replica job runs meanwhile")
        with site.copying_to_a_replica():
            print(await site.with_usage(tables.play(seconds)))
    if "restart" in options.only:
        print("The app is restarted meanwhile")
        print(await _together(tables.play(seconds), scenes.restart(site, tables, after=2)))
    print(f"Pages left out of date: {await tables.out_of_date()}")
    tables.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--stored", type=int, default=10_000, help="groups in all")
    parser.add_argument("--playing", type=int, default=500, help="groups, each with a tap every 10 s")
    parser.add_argument("--seconds", type=int, default=60, help="for each part")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if set(options.only) != {"kills"}:
            sizes = [MOST_GAMES, *_SLEEPERS]
            groups = store_groups(folder, sizes + usual_sizes(max(options.stored - len(sizes), options.playing)))
            gigabytes = sum(group.database.stat().st_size for group in groups) / 1e9
            print(f"{len(groups):,} groups are stored, in {gigabytes:.1f} GB")
            with closing(Site(folder)) as site:
                asyncio.run(_under_load(site, groups, options))
        if "kills" in options.only:
            tally = kill_host_while_tapping(folder / "killed", kills=100, groups=5)
            print("100 kills:", ", ".join(f"{number} {name.replace('_', ' ')}" for name, number in tally.items()))

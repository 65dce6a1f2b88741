from . import (
    coach,
    hostile,
    kills,
    load,
    most_wins,
    piles,
    pocket,
    practice,
    ratings,
    referee,
    replicas,
    scale,
    slips,
    table,
    tournament,
)
from .host import run as host

_ON_A_LAPTOP = table, referee, piles, slips, hostile, load, kills, tournament, most_wins, scale, practice, coach

for benchmark in (*_ON_A_LAPTOP, ratings, pocket, host, replicas):
    print(f"\n== {benchmark.__name__} ==", flush=True)
    benchmark.main()

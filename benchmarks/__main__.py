from . import coach, hostile, kills, load, most_wins, piles, pocket, practice, referee, scale, slips, table, tournament
from .host import run as host

_ALL = table, referee, piles, slips, hostile, load, kills, tournament, most_wins, scale, pocket, practice, coach, host

for benchmark in _ALL:
    print(f"\n== {benchmark.__name__} ==", flush=True)
    benchmark.main()

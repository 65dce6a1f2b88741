from . import coach, hostile, kills, load, piles, pocket, practice, referee, scale, table

for benchmark in (table, referee, piles, hostile, load, kills, scale, pocket, practice, coach):
    print(f"\n== {benchmark.__name__} ==", flush=True)
    benchmark.main()

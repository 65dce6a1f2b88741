"""Measurements against the real server, on loopback. `python -m benchmarks` runs them all."""

"""What the tests share. The benchmarks borrow from here, and never the other way round."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"

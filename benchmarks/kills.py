"""A hundred kills at random moments in a stream of taps."""

import tempfile
from pathlib import Path

from tests.support.kills import kill_while_tapping


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_while_tapping(Path(folder), 100)
    print("100 kills:", ", ".join(f"{number} {name.replace('_', ' ')}" for name, number in tally.items()))


if __name__ == "__main__":
    main()

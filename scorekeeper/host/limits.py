"""What one address, one group and one server may use. docs/hosting.md lists these for the operator."""

import ipaddress
from dataclasses import dataclass

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.web.hosting import TooMany

LARGEST_GROUP = 50 * 1024 * 1024
"""Less than the largest upload, so that a group's download can always be brought in again."""
MOST_OPEN_GROUPS = 600
MOST_STREAMS = 6000
MOST_STREAMS_OF_AN_ADDRESS = 2500
MOST_STREAMS_OF_A_GROUP = 600


@dataclass(frozen=True)
class Rate:
    allowed: str
    """From one address. A hall of 256 phones behind one router stays under each."""
    what: str


NEW_GROUPS = Rate("300 per hour", "new groups")
WRONG_LINKS = Rate("1000 per 10 minutes", "wrong links or codes")
PDFS = Rate("600 per 10 minutes", "things to print")
SEARCHES = Rate("2000 per 10 minutes", "questions about the cards")
EXPERT_MOVES = Rate("6000 per 10 minutes", "practice moves")
FILES = Rate("1000 per hour", "imports and downloads")


class Rates:
    """The counts are in memory alone, so no address is ever stored."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, rate: Rate, address: str, *scope: str) -> None:
        """Raises `TooMany` if this is one too many."""
        self.check(rate, address, *scope)
        self.note(rate, address, *scope)

    def note(self, rate: Rate, address: str, *scope: str) -> None:
        self._limiter.hit(parse(rate.allowed), rate.what, household_of(address), *scope)

    def check(self, rate: Rate, address: str, *scope: str) -> None:
        """Raises `TooMany` if one more would be too many, and counts nothing."""
        if not self._limiter.test(parse(rate.allowed), rate.what, household_of(address), *scope):
            raise _refusal(rate)


def household_of(address: str) -> str:
    """One connection to the internet has a single IPv4 address, but a whole /64 of IPv6."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _refusal(rate: Rate) -> TooMany:
    minutes = parse(rate.allowed).get_expiry() // 60
    return TooMany(f"There have been too many {rate.what} from your network. Try again in {minutes} minutes.")

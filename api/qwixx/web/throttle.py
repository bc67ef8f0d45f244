"""Rate limits, counted per address in each worker's memory."""

import math
import time
from ipaddress import IPv6Address, IPv6Network

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from qwixx import limits
from qwixx.problems import RateLimited
from qwixx.web.forwarding import read_address


class Throttle:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._costly = RateLimitItemPerMinute(limits.COSTLY_REQUESTS_PER_MINUTE)
        self._failed = RateLimitItemPerMinute(limits.FAILED_SIGN_INS_PER_MINUTE)

    def count_costly_request(self, address: str | None, *, with_key: bool) -> None:
        """Counted apart, so that no spectator in a hall can keep its results from being posted."""
        what = "costly requests" if with_key else "costly requests without a key"
        self._count(self._costly, what, address)

    def count_failed_sign_in(self, address: str | None) -> None:
        """Only failures are refused, so one stale phone cannot lock out a hall's good keys."""
        self._count(self._failed, "failed sign-ins", address)

    def _count(self, limit: RateLimitItem, what: str, address: str | None) -> None:
        if not self._enabled:
            return
        source = _source(address or "")
        if not self._limiter.hit(limit, what, source):
            reset = self._limiter.get_window_stats(limit, what, source).reset_time
            wait = max(1, math.ceil(reset - time.time()))
            raise RateLimited(
                f"More than {limit.amount} {what} in a minute came from this address."
                f" Try again in {wait} s.",
                headers={"Retry-After": str(wait)},
            )


def _source(text: str) -> str:
    """With IPv6, one line to the internet has a whole /64 of addresses to choose from."""
    address = read_address(text) if ":" in text else text
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)

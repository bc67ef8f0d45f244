"""Rate limits, counted per address in each worker's memory."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from qwixx import limits
from qwixx.problems import RateLimited


class Throttle:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._costly = RateLimitItemPerMinute(limits.COSTLY_REQUESTS_PER_MINUTE)
        self._failed = RateLimitItemPerMinute(limits.FAILED_SIGN_INS_PER_MINUTE)

    def count_costly_request(self, address: str | None) -> None:
        self._count(self._costly, "costly requests", address)

    def count_failed_sign_in(self, address: str | None) -> None:
        """Only failures are refused, so one stale phone cannot lock out a hall's good keys."""
        self._count(self._failed, "failed sign-ins", address)

    def _count(self, limit: RateLimitItem, what: str, address: str | None) -> None:
        if self._enabled and not self._limiter.hit(limit, what, address or ""):
            reset = self._limiter.get_window_stats(limit, what, address or "").reset_time
            wait = max(1, math.ceil(reset - time.time()))
            raise RateLimited(
                f"More than {limit.amount} {what} in a minute came from this address."
                f" Try again in {wait} s.",
                headers={"Retry-After": str(wait)},
            )

"""Rate limits, counted per address in each worker's memory."""

import math
import time
from ipaddress import IPv6Address, IPv6Network

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from qwixx import limits
from qwixx.languages import gettext_noop, translate
from qwixx.problems import RateLimited
from qwixx.rest.middleware.forwarding import read_address

# Each refusal is also the name under which its requests are counted.
_COSTLY = gettext_noop(
    "More than %(most)s costly requests in a minute came from this address."
    " Try again in %(seconds)s s."
)
_COSTLY_WITHOUT_KEY = gettext_noop(
    "More than %(most)s costly requests without a key in a minute came from this address."
    " Try again in %(seconds)s s."
)
_FAILED = gettext_noop(
    "More than %(most)s failed sign-ins in a minute came from this address."
    " Try again in %(seconds)s s."
)


class Throttle:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._costly = RateLimitItemPerMinute(limits.COSTLY_REQUESTS_PER_MINUTE)
        self._failed = RateLimitItemPerMinute(limits.FAILED_SIGN_INS_PER_MINUTE)

    def count_costly_request(self, address: str | None, *, with_key: bool) -> None:
        """Count a costly request, and raise RateLimited past the limit.

        Requests with and without a key have separate counts. A hall shares one address, and its
        spectators must not use up the rate of those who post results.
        """
        self._count(self._costly, _COSTLY if with_key else _COSTLY_WITHOUT_KEY, address)

    def count_failed_sign_in(self, address: str | None) -> None:
        """Count a wrong key or sign-in link, and raise RateLimited past the limit.

        Valid keys are never refused, so a phone with a revoked key cannot lock out a whole hall.
        """
        self._count(self._failed, _FAILED, address)

    def _count(self, limit: RateLimitItem, refusal: str, address: str | None) -> None:
        if not self._enabled:
            return
        source = source_of(address or "")
        if not self._limiter.hit(limit, refusal, source):
            reset = self._limiter.get_window_stats(limit, refusal, source).reset_time
            wait = max(1, math.ceil(reset - time.time()))
            raise RateLimited(
                translate(refusal, most=limit.amount, seconds=wait),
                headers={"Retry-After": str(wait)},
            )


def source_of(text: str) -> str:
    """Return what to count under: the address, or for IPv6 its /64, all of which one caller has."""
    address = read_address(text) if ":" in text else text
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)

"""Keeps senders that stall in the middle of a body from holding up other requests.

granian has no deadline for a body, and the thread that reads one can be neither interrupted nor
relieved: granian deadlocks if a request is answered while another thread reads its body. So a
worker has more threads than QWIXX_THREADS, a request does not count against that setting while it
waits for its body, and one address can make only some of the further threads wait.
"""

import threading
from collections.abc import Iterable
from time import monotonic, sleep
from typing import NamedTuple
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from qwixx import limits
from qwixx.database.queueing import WorkPlaces
from qwixx.languages import gettext
from qwixx.problems import RateLimited
from qwixx.rest.throttle import source_of

# A body that has been awaited for this long counts as stalled.
STALL_SECONDS = 1


class SlowSenders:
    """WSGI middleware that gives each request a work place, except while it awaits its body."""

    def __init__(self, app: WSGIApplication, places: WorkPlaces) -> None:
        self._app = app
        self._awaited = _AwaitedBodies()
        self._places = places

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = _Body(self, environ["wsgi.input"], environ.get("REMOTE_ADDR", ""))
        self._places.take()
        try:
            return self._app(environ, start_response)
        finally:
            self._places.leave()

    def read(self, stream: InputStream, size: int, address: str) -> bytes:
        """Read from a body, and let another request have this one's place meanwhile."""
        source = source_of(address)
        self._awaited.add(source)
        self._places.leave()
        try:
            return stream.read(size)
        finally:
            self._awaited.remove(source)
            self._places.take()


class _Body(NamedTuple):
    """Stands in for `wsgi.input`, with the one method that the application uses."""

    senders: SlowSenders
    stream: InputStream
    address: str

    def read(self, size: int) -> bytes:
        return self.senders.read(self.stream, size, self.address)


class _AwaitedBodies:
    """Counts the bodies that threads are reading, for each address and in all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._count = 0
        self._began: dict[str, list[float]] = {}

    def add(self, source: str) -> None:
        """Count one more, or raise RateLimited if those that fill the limit have stalled.

        A burst of prompt senders can fill the limit too, so it gets a moment to pass.
        """
        asked = monotonic()
        while True:
            with self._lock:
                now, own = monotonic(), self._began.get(source, [])
                if len(own) >= limits.AWAITED_BODIES_PER_ADDRESS:
                    newest = own[-1]
                elif self._count >= limits.AWAITED_BODIES:
                    newest = max(began[-1] for began in self._began.values())
                else:
                    self._began.setdefault(source, own).append(now)
                    self._count += 1
                    return
            if now - min(asked, newest) > STALL_SECONDS:
                raise RateLimited(
                    gettext(
                        "Too many other requests have stalled in the middle of their bodies."
                        " Try again in 5 s."
                    ),
                    headers={"Retry-After": "5", "Connection": "close"},
                )
            sleep(0.01)

    def remove(self, source: str) -> None:
        with self._lock:
            self._count -= 1
            self._began[source].pop()
            if not self._began[source]:
                del self._began[source]

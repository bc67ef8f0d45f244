"""The turns that keep one caller's heavy requests from taking a worker for themselves.

Each queue has one turn. Python runs one thread at a time, so a second would gain the caller little,
and it makes a neighbor's post three times as slow. A request takes these turns first, and then
those for a connection, which are in `database/connections.py`.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from qwixx import limits
from qwixx.database.connections import Database
from qwixx.database.queueing import Queue, QueuePerKey
from qwixx.languages import gettext
from qwixx.problems import RateLimited
from qwixx.rest.giving_way import giving_way
from qwixx.rest.throttle import source_of


class Turns:
    def __init__(self, database: Database) -> None:
        self._keys = QueuePerKey(1, database.room_with_key)
        self._addresses = QueuePerKey(1, database.room_without_key)
        self._public_downloads = Queue(1, database.room_without_key)
        self._drawings = QueuePerKey(1, database.room_without_key)
        lengthy = (1, database.room_with_key, limits.WAITING_LENGTHY_REQUESTS, _too_many_lengthy)
        self._seatings = QueuePerKey(*lengthy)
        # Nobody waits here without a seat, because a waiting upload keeps its file in memory.
        self._uploads = QueuePerKey(*lengthy, seats_only=True)

    @contextmanager
    def reading(
        self, address: str | None, secret: str | None = None, *, is_download: bool = False
    ) -> Iterator[None]:
        """Take this key's turn to read or, without a key, that of this address.

        A download can take seconds, so it has another turn than the same caller's polls. The
        public's downloads also share one, or two would take all the connections that it may have.
        """
        callers = self._keys if secret else self._addresses
        with (
            callers.turn(f"{secret or source_of(address or '')} {is_download}"),
            self._public_downloads.turn() if is_download and not secret else nullcontext(),
            giving_way(),
        ):
            yield

    def drawing(self, tournament_id: str) -> AbstractContextManager[None]:
        """Take the one turn to draw a page of this tournament."""
        return self._drawings.turn(tournament_id)

    @contextmanager
    def lengthy_work(self, account_id: str | None, *, is_upload: bool) -> Iterator[None]:
        """Take the account's turn to upload or its turn to seat: no round waits for an import."""
        with (self._uploads if is_upload else self._seatings).turn(str(account_id)), giving_way():
            yield


def _too_many_lengthy() -> RateLimited:
    return RateLimited(
        gettext("Too many of this account's uploads or seatings are waiting. Try again in 5 s."),
        headers={"Retry-After": "5"},
    )

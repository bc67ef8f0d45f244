"""Connections and transactions."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from time import monotonic
from typing import TypeVar

import sqlalchemy as sa

from qwixx.config import Settings
from qwixx.database import dialects
from qwixx.database.queueing import Queue, QueuePerKey
from qwixx.languages import gettext_noop
from qwixx.problems import DatabaseUnavailable

T = TypeVar("T")

REPLICA_REST_SECONDS = 10

logger = logging.getLogger(__name__)


class Database:
    """Opens transactions on the primary database and on its replica, if there is one.

    Make it in the process that uses it, because connections do not survive a fork.
    """

    def __init__(self, settings: Settings) -> None:
        size = settings.pool_size
        self.engine = dialects.create_engine(settings.database_url, size)
        self._replica = None
        if settings.database_read_url:
            self._replica = dialects.create_replica_engine(settings.database_read_url, size)
        self._replica_rests_until = 0.0
        # A quarter of the threads stay free for judging, and a quarter of the pool for reading.
        connections = size * (2 if self._replica else 1)
        seats = threading.Semaphore(max(0, settings.threads * 3 // 4 - connections))
        writers = size - size // 4
        self._writers = Queue(writers, seats)
        # Writers that wait for one tournament's lock, or one account's, leave the rest to others.
        self._tournaments = QueuePerKey(1, seats)
        self._accounts = QueuePerKey(max(1, writers // 2), seats)
        # The public's quick reads take turns. Otherwise a post would wait behind all of them for
        # the interpreter, after each of its round trips.
        self._public_glances = Queue(1, seats)
        self._queues = {
            engine: Queue(size, seats) for engine in (self.engine, self._replica) if engine
        }

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Open a transaction for reading, which sees the data as of one moment."""
        return self._transaction(self.engine, writing=False)

    @contextmanager
    def writing(
        self, account_id: str | None = None, tournament_id: str | None = None
    ) -> Iterator[sa.Connection]:
        """Open a transaction that commits unless its block raises.

        It first waits, without a connection, for its turn among this account's and this
        tournament's writers.
        """
        with (
            # With the account in the key, a stranger's requests cannot take a tournament's turn.
            self._tournaments.turn(tournament_id and f"{account_id} {tournament_id}"),
            self._accounts.turn(account_id),
            self._writers.turn(),
            self._transaction(self.engine, writing=True) as db,
        ):
            yield db

    @contextmanager
    def migrating(self) -> Iterator[sa.Connection]:
        """Open a transaction for changing the schema. Only one process at a time gets one."""
        with self._connection(self.engine) as db, dialects.migration(db):
            yield db

    def read_lagging(self, read: Callable[[sa.Connection], T]) -> T:
        """Read from the replica, which may be a moment behind, or failing that from the primary."""

        def attempt(engine: sa.Engine) -> T:
            with self._transaction(engine, writing=False) as db:
                return read(db)

        return self._replica_first(attempt)

    def read_without_transaction(
        self, read: Callable[[sa.Connection], T], *, lagging: bool = False
    ) -> T:
        """Read without a transaction, which saves two round trips. `lagging` allows the replica.

        The data may change between one statement of `read` and the next.
        """

        def attempt(engine: sa.Engine) -> T:
            with self._connection(engine) as db:
                return _reconnecting(db, read)

        if not lagging:
            return attempt(self.engine)
        with self._public_glances.turn():
            return self._replica_first(attempt)

    def close(self) -> None:
        for engine in self._queues:
            engine.dispose()

    def _replica_first(self, attempt: Callable[[sa.Engine], T]) -> T:
        """Try the replica, then the primary. A replica that failed is skipped for a while."""
        if self._replica and monotonic() >= self._replica_rests_until:
            try:
                return attempt(self._replica)
            except DatabaseUnavailable as problem:
                self._replica_rests_until = monotonic() + REPLICA_REST_SECONDS
                logger.warning("Reading from the primary, as the replica failed: %s", why(problem))
        return attempt(self.engine)

    @contextmanager
    def _transaction(self, engine: sa.Engine, *, writing: bool) -> Iterator[sa.Connection]:
        with self._connection(engine) as db:
            _reconnecting(db, partial(dialects.begin, writing=writing))
            yield db
            dialects.commit(db)

    @contextmanager
    def _connection(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        """Wait for a turn and lend a connection. Transient errors become DatabaseUnavailable."""
        db = None
        try:
            with self._queues[engine].turn(), engine.connect() as db:
                yield db
        except sa.exc.DBAPIError as error:
            if db is None or dialects.is_transient(error):
                raise DatabaseUnavailable(
                    gettext_noop("The database cannot be used just now. Try again shortly.")
                ) from error
            raise


def _reconnecting(db: sa.Connection, first_step: Callable[[sa.Connection], T]) -> T:
    """Run `first_step`, and run it again on a new connection if this one proves to be dead.

    A pooled connection can die while idle. Retrying is cheaper than a ping before every use.
    """
    try:
        return first_step(db)
    except sa.exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    db.rollback()
    return first_step(db)


def why(problem: DatabaseUnavailable) -> str:
    """Describe an outage's cause for the operator. It may name hosts, so keep it out of answers."""
    return dialects.cause(problem.__cause__ or problem)

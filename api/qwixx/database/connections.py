"""Connections and transactions, and the turns that share them out."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from qwixx import limits
from qwixx.config import Settings
from qwixx.database import dialects
from qwixx.database.queueing import Queue, QueuePerKey, WaitingRoom, WorkPlaces
from qwixx.languages import gettext_noop
from qwixx.problems import DatabaseUnavailable

T = TypeVar("T")

REPLICA_REST_SECONDS = 10

logger = logging.getLogger(__name__)


class _Pool:
    """The connections to one database, and the queues for them."""

    def __init__(
        self, engine: sa.Engine, size: int, with_key: WaitingRoom, without_key: WaitingRoom
    ) -> None:
        self.engine = engine
        self.connections = Queue(size, with_key)
        self.readers = Queue(_three_quarters(size), with_key)
        self.public_readers = Queue(max(1, size // 4), without_key)
        # The public's quick reads take turns. Otherwise a post would wait behind all of them for
        # the interpreter, after each of its round trips.
        self.public_glances = Queue(1, without_key)


def _three_quarters(size: int) -> int:
    """Return what readers may take of a pool, or writers, so that neither shuts the others out."""
    return size - size // 4


class Database:
    """Opens transactions on the primary database and on its replica, if there is one.

    Make it in the process that uses it, because connections do not survive a fork.
    """

    def __init__(self, settings: Settings) -> None:
        self.work_places = WorkPlaces(settings.threads)
        # Two rooms, so that spectators cannot take the seats of those who post results.
        self.room_with_key = WaitingRoom(limits.WAITING_WITH_KEY, self.work_places)
        self.room_without_key = WaitingRoom(limits.WAITING_WITHOUT_KEY, self.work_places)
        size, rooms = settings.pool_size, (self.room_with_key, self.room_without_key)
        self.engine = dialects.create_engine(settings.database_url, size)
        self._primary = _Pool(self.engine, size, *rooms)
        self._replica = None
        if url := settings.database_read_url:
            self._replica = _Pool(dialects.create_replica_engine(url, size), size, *rooms)
        # Held from the replica's failure until it answers again.
        self._replica_is_down = threading.Lock()
        self._closed = threading.Event()

        writers = _three_quarters(size)
        self._writers = Queue(writers, self.room_with_key)
        # Writers that wait for one tournament's lock, or one account's, leave the rest to others.
        self._tournaments = QueuePerKey(1, self.room_with_key)
        self._accounts = QueuePerKey(max(1, writers // 2), self.room_with_key)
        # A change to a player may wait for any of their tournaments, with its connection.
        self._player_changes = Queue(max(1, size // 4), self.room_with_key)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Open a transaction for reading, which sees the data as of one moment."""
        return _reading(self._primary)

    @contextmanager
    def writing(
        self,
        account_id: str | None = None,
        tournament_id: str | None = None,
        player_id: str | None = None,
    ) -> Iterator[sa.Connection]:
        """Open a transaction that commits unless its block raises.

        It first waits, without a connection, for its turn among this account's and this
        tournament's writers. A player without a tournament stands for all those that they are in.
        """
        changes_player = player_id and not tournament_id
        subject = "players" if changes_player else tournament_id
        with (
            # With the account in the key, a stranger's requests cannot take a tournament's turn.
            self._tournaments.turn(subject and f"{account_id} {subject}"),
            self._player_changes.turn() if changes_player else nullcontext(),
            self._accounts.turn(account_id),
            self._writers.turn(),
            _transaction(self._primary, writing=True) as db,
        ):
            yield db

    @contextmanager
    def migrating(self) -> Iterator[sa.Connection]:
        """Open a transaction for changing the schema. Only one process at a time gets one."""
        with _connection(self._primary) as db, dialects.migration(db):
            yield db

    def read_lagging(self, read: Callable[[sa.Connection], T]) -> T:
        """Read for the public: from the replica, which may be a moment behind, or the primary."""

        def attempt(pool: _Pool) -> T:
            with _reading(pool) as db:
                return read(db)

        return self._replica_first(attempt, lambda pool: pool.public_readers)

    def read_without_transaction(
        self, read: Callable[[sa.Connection], T], *, lagging: bool = False
    ) -> T:
        """Read without a transaction, which saves two round trips. `lagging` allows the replica.

        The data may change between one statement of `read` and the next.
        """

        def attempt(pool: _Pool) -> T:
            with _connection(pool) as db:
                return _reconnecting(db, read)

        if not lagging:
            return attempt(self._primary)
        return self._replica_first(attempt, lambda pool: pool.public_glances)

    def close(self) -> None:
        self._closed.set()
        self.engine.dispose()
        if self._replica:
            self._replica.engine.dispose()

    def _replica_first(self, attempt: Callable[[_Pool], T], queue: Callable[[_Pool], Queue]) -> T:
        """Try the replica unless it is down, and then the primary, each with a turn in `queue`."""
        if self._replica and not self._replica_is_down.locked():
            with queue(self._replica).turn():
                try:
                    # Whoever had the turn before may have found it down.
                    if not self._replica_is_down.locked():
                        return attempt(self._replica)
                except DatabaseUnavailable as problem:
                    self._give_up_replica(self._replica, problem)
        with queue(self._primary).turn():
            return attempt(self._primary)

    def _give_up_replica(self, replica: _Pool, problem: DatabaseUnavailable) -> None:
        """Leave the retrying to a thread of its own, as a silent replica takes seconds to fail."""

        def retry() -> None:
            while not self._closed.wait(REPLICA_REST_SECONDS):
                with suppress(sa.exc.SQLAlchemyError), replica.engine.connect() as db:
                    _reconnecting(db, lambda db: db.exec_driver_sql("SELECT 1"))
                    logger.info("Reading from the replica again.")
                    self._replica_is_down.release()
                    return

        if self._replica_is_down.acquire(blocking=False):
            logger.warning("Reading from the primary, as the replica failed: %s", why(problem))
            threading.Thread(target=retry, daemon=True).start()


@contextmanager
def _reading(pool: _Pool) -> Iterator[sa.Connection]:
    with pool.readers.turn(), _transaction(pool, writing=False) as db:
        yield db


@contextmanager
def _transaction(pool: _Pool, *, writing: bool) -> Iterator[sa.Connection]:
    with _connection(pool) as db:
        _reconnecting(db, partial(dialects.begin, writing=writing))
        yield db
        dialects.commit(db)


@contextmanager
def _connection(pool: _Pool) -> Iterator[sa.Connection]:
    """Wait for a turn and lend a connection. Transient errors become DatabaseUnavailable."""
    db = None
    try:
        with pool.connections.turn(), pool.engine.connect() as db:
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

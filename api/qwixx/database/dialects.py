"""Engines, transactions, upserts and errors, each for both PostgreSQL and SQLite."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from qwixx.config import SettingError
from qwixx.database import checkpoints
from qwixx.database.queueing import PATIENCE_SECONDS

Insert = postgresql.Insert | sqlite.Insert

_INSERTS: dict[str, Callable[[sa.Table], Insert]] = {
    "postgresql": postgresql.insert,
    "sqlite": sqlite.insert,
}
_MIGRATION_LOCK = int.from_bytes(b"qwixx")
_OPTIONS: dict[str, Any] = {
    "json_serializer": lambda value: orjson.dumps(value).decode(),
    "json_deserializer": orjson.loads,
    # Keep parameters out of error messages, which get logged: they hold players' names.
    "hide_parameters": True,
    "max_overflow": 0,
    # Reuse the connection that was used last, as it has the warmest caches.
    "pool_use_lifo": True,
}
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_POSTGRESQL = re.compile(r"postgres(ql)?(\+\w+)?://")
_POSTGRESQL_DEFAULTS = {
    "fallback_application_name": "qwixx",
    "client_encoding": "utf8",
    # These end a connection to a host that has vanished, even once another has taken its name.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
_PSYCOPG = {
    # Prepare no statements until `_prepare_statements` has found that it is safe.
    "prepare_threshold": None,
    # As on SQLite, only `begin` starts a transaction.
    "autocommit": True,
}
_RUNS_BEFORE_PREPARING = 5
# Transient SQLSTATEs: the primary has become a standby, or a table or column awaits its migration.
_TRANSIENT_STATES = ("25006", "42P01", "42703")


def create_engine(address: str, pool_size: int) -> sa.Engine:
    if _POSTGRESQL.match(address):
        return _postgresql_engine(address, "DATABASE_URL", pool_size)
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise SettingError("DATABASE_URL is not a database URL.") from None
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return _sqlite_engine(Path(url.database), pool_size)
    raise SettingError("DATABASE_URL must be postgresql://... or sqlite:///PATH-TO-A-FILE.")


def create_replica_engine(address: str, pool_size: int) -> sa.Engine:
    if not _POSTGRESQL.match(address):
        raise SettingError("DATABASE_READ_URL must be postgresql://...")
    return _postgresql_engine(address, "DATABASE_READ_URL", pool_size)


def _postgresql_engine(address: str, setting: str, pool_size: int) -> sa.Engine:
    # Imported here, so that a SQLite user is spared the tenth of a second that psycopg takes.
    from qwixx.database.hang_detector import HangDetector
    from qwixx.database.postgresql_urls import read_parameters

    engine = sa.create_engine("postgresql+psycopg://", pool_size=pool_size, **_OPTIONS)
    _, adapters = engine.dialect.create_connect_args(engine.url)
    given = read_parameters(address, setting)
    detector = HangDetector({**_POSTGRESQL_DEFAULTS, **adapters, **given, **_PSYCOPG})
    sa.event.listen(engine, "do_connect", lambda *_: detector.connect())
    sa.event.listen(engine, "connect", _prepare_statements)
    sa.event.listen(engine, "connect", _use_iso_dates)
    return engine


def _use_iso_dates(connection: Any, _: Any) -> None:
    """Override a DateStyle such as German, in which psycopg cannot read a time with its zone."""
    if not connection.info.parameter_status("DateStyle").startswith("ISO"):
        connection.execute("SET DateStyle = ISO")


def _prepare_statements(connection: Any, _: Any) -> None:
    """Turn on prepared statements, unless the connection goes through a pooler.

    They halve PostgreSQL's work, but PgBouncer in transaction mode cannot keep them. A pooler is
    recognized by the process id that it reports on connecting, which is not the server's.
    """
    if connection.execute("SELECT pg_backend_pid()").fetchone()[0] == connection.info.backend_pid:
        connection.prepare_threshold = _RUNS_BEFORE_PREPARING


def _sqlite_engine(file: Path, pool_size: int) -> sa.Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SettingError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed."
            " Use a newer Python, or set DATABASE_URL to a PostgreSQL database."
        )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SettingError(f"Cannot make the folder {file.parent}: {error.strerror}.") from None
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        connect_args={"timeout": PATIENCE_SECONDS},
        pool_size=pool_size,
        **_OPTIONS,
    )
    sa.event.listen(engine, "connect", _prepare_sqlite)
    sa.event.listen(engine, "connect", checkpoints.take_over)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    """Set up a new connection: explicit transactions, WAL, durable commits and foreign keys."""
    # The driver would begin a transaction only at the first write; `begin` does it instead.
    connection.isolation_level = None
    # Retry: when several processes switch a new file to WAL, SQLite refuses some without waiting.
    for tries_left in reversed(range(100)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)
    # Without fullfsync, macOS reports a write as done while it is still in the drive's cache.
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def begin(db: sa.Connection, *, writing: bool) -> None:
    """Start a transaction in which a reader sees one moment, and a writer can take row locks."""
    if db.dialect.name == "sqlite":
        if writing:
            checkpoints.run_if_due(db)
        # SQLite has no row locks, so a writer takes the whole file before it reads anything.
        db.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    else:
        # Writers lock a row and then read, which must show what the lock's last holder wrote.
        mode = "READ COMMITTED" if writing else "REPEATABLE READ, READ ONLY"
        db.exec_driver_sql(f"BEGIN ISOLATION LEVEL {mode}")


def plan_sums(db: sa.Connection, *, few_rows: bool) -> None:
    """Tell PostgreSQL whether the rest of this transaction adds up a few rows, or very many.

    For a few it then follows indexes: left alone, it reads whole tables for a small part of them.
    Either way it plans for the values at hand, groups in memory, and takes no time to compile.
    """
    if db.dialect.name == "postgresql":
        db.exec_driver_sql(
            "SELECT set_config('plan_cache_mode', 'force_custom_plan', true),"
            " set_config('work_mem', '64MB', true), set_config('jit', 'off', true),"
            " set_config('enable_mergejoin', 'off', true),"
            " set_config('enable_hashjoin', %(whole_tables)s, true),"
            " set_config('enable_seqscan', %(whole_tables)s, true)",
            {"whole_tables": "off" if few_rows else "on"},
        )


def commit(db: sa.Connection) -> None:
    """Store all that was done since `begin`, or else raise and leave no transaction open."""
    driver: Any = db.connection.dbapi_connection
    # Check that no error has ended the transaction, or COMMIT would silently store nothing.
    if db.dialect.name == "sqlite":
        intact = driver.in_transaction
    else:
        intact = driver.info.transaction_status.name == "INTRANS"
    if not intact:
        raise RuntimeError("The transaction ended before its commit.")
    try:
        db.commit()
    except sa.exc.DBAPIError:
        # Discard the connection, or it could return to the pool with SQLite's transaction open.
        db.invalidate()
        raise


@contextmanager
def migration(db: sa.Connection) -> Iterator[None]:
    """Open a transaction that holds the database's one migration lock until it commits."""
    if db.dialect.name == "sqlite":
        # Turn foreign keys off: SQLite alters a table by dropping it, which would delete the rows
        # that refer to it. Detach the connection first, so that it never returns to the pool.
        db.detach()
        db.exec_driver_sql("PRAGMA foreign_keys = OFF")
        begin(db, writing=True)
        changes = db.scalar(sa.text("PRAGMA schema_version"))
        yield
        changed = db.scalar(sa.text("PRAGMA schema_version")) != changes
        if changed and (broken := db.scalar(sa.text("PRAGMA foreign_key_check"))):
            raise RuntimeError(f"A migration would leave rows of {broken} that refer to nothing.")
    else:
        begin(db, writing=True)
        if db.scalar(sa.text("SHOW server_encoding")) != "UTF8":
            raise SettingError("The database of DATABASE_URL must have the encoding UTF8.")
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield
    commit(db)


def upsert(db: sa.Connection, table: sa.Table) -> Insert:
    """Return an INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return _INSERTS[db.dialect.name](table)


def upserts(table: sa.Table, finish: Callable[[Insert], sa.Executable]) -> dict[str, sa.Executable]:
    """Build an upsert once for each dialect, and return the statements by dialect name."""
    return {name: finish(insert(table)) for name, insert in _INSERTS.items()}


def is_transient(error: sa.exc.DBAPIError) -> bool:
    """Whether the same request could work later, as after an outage, a full disk or a deadlock."""
    state = getattr(error.orig, "sqlstate", None) or ""
    if isinstance(error, sa.exc.OperationalError):
        return not state.startswith("54")  # a statement that is too big stays so
    return error.connection_invalidated or state in _TRANSIENT_STATES


def file_of(engine: sa.Engine) -> Path | None:
    """Return the SQLite file, or None for PostgreSQL."""
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


def place(engine: sa.Engine) -> str:
    """Say where the database is, without the URL, which may hold a password."""
    return str(file_of(engine) or "the PostgreSQL database")


def cause(error: BaseException) -> str:
    """Return the first line of a driver's error. The further lines may quote stored values."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]

"""Everything in which PostgreSQL and SQLite differ."""

from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from qwixx.config import SettingError

_MIGRATION_LOCK = int.from_bytes(b"qwixx")


def create_engine(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise SettingError("DATABASE_URL is not a database URL.") from None
    options: dict[str, Any] = {
        "json_serializer": lambda value: orjson.dumps(value).decode(),
        "json_deserializer": orjson.loads,
        # Errors get logged, and parameters hold names.
        "hide_parameters": True,
    }
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgresql_engine(url, options)
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        Path(url.database).parent.mkdir(parents=True, exist_ok=True)
        return _sqlite_engine(url, options)
    raise SettingError("DATABASE_URL must be postgresql://… or sqlite:///PATH-TO-A-FILE.")


def _postgresql_engine(url: sa.URL, options: dict[str, Any]) -> sa.Engine:
    return sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        # PgBouncer in transaction mode cannot keep prepared statements.
        connect_args={"prepare_threshold": None, "connect_timeout": 3},
        pool_pre_ping=True,
        **options,
    )


def _sqlite_engine(url: sa.URL, options: dict[str, Any]) -> sa.Engine:
    engine = sa.create_engine(url, connect_args={"timeout": 30}, **options)

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        # The driver would begin a transaction only at the first write; `begin` does it instead.
        connection.isolation_level = None
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def begin(db: sa.Connection, *, writing: bool) -> None:
    """Start a transaction in which a reader sees one moment, and a writer can take row locks."""
    if db.dialect.name == "sqlite":
        # SQLite has no row locks, so a writer takes the whole file before it reads anything.
        db.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    else:
        if not writing:
            db.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        db.begin()


def lock_for_migration(db: sa.Connection) -> None:
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def upsert(db: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def place(engine: sa.Engine) -> str:
    """Where the database is, in words that hold no password."""
    if engine.dialect.name == "sqlite":
        return str(engine.url.database)
    return "the PostgreSQL database"


def cause(error: BaseException) -> str:
    """A driver's complaint without its further lines, which may quote stored values."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]

"""Copies SQLite's write-ahead log into the database file, while nobody can write.

SQLite's automatic checkpoint runs after a commit has let go of the write lock. Before 3.51.3, a
write from another connection at that moment can make a later checkpoint skip committed pages
(https://sqlite.org/wal.html#walresetbug). Most systems have such a version, and several threads or
processes write here, so the automatic checkpoint is off.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

LOG_BYTES = 4 * 1024 * 1024


def take_over(connection: sqlite3.Connection, record: sa.pool.ConnectionPoolEntry) -> None:
    """Turn off a new connection's automatic checkpoint, and note where its file really is."""
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    # Cut the log back whenever it starts over, so that its size tells when a checkpoint is due.
    connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
    _, _, record.info["file"] = connection.execute("PRAGMA database_list").fetchone()


def run_if_due(db: sa.Connection) -> None:
    """Run a checkpoint if the log has outgrown `LOG_BYTES`. Call it outside a transaction."""
    file = db.info["file"]
    log = Path(f"{file}-wal")
    if not log.exists() or log.stat().st_size <= LOG_BYTES:
        return
    # A connection cannot run a checkpoint inside its own transaction, so a second one does.
    db.exec_driver_sql("BEGIN IMMEDIATE")
    # A failure, as on a full disk, loses nothing: the log stays, and the next write tries again.
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as second:
        second.execute("PRAGMA synchronous = FULL")
        second.execute("PRAGMA checkpoint_fullfsync = ON")
        second.execute("PRAGMA wal_checkpoint(PASSIVE)")
    db.exec_driver_sql("ROLLBACK")

"""Locks that have no row of their own. All are held until the transaction ends.

To rule out deadlock, a writer waits for locks only in this order:

1. The row of its one tournament.
2. ROSTER of that tournament's account, a series' row, and then PLAYER for other accounts' players.
3. RATINGS of the server, shared, and then those of accounts, by id.
4. The rows of the players whose totals it changes, by id.

A change to a player needs many of the first two kinds. It takes them all without waiting or, if
one is busy, lets go of the rest while it waits for that one. Only `qwixx rebuild` waits for
HISTOGRAMS, or holds the server's RATINGS alone.
"""

import enum
import hashlib

import sqlalchemy as sa

# In place of an id, for a lock that the server has one of.
SERVER = "server"


class AdvisoryLock(enum.Enum):
    ROSTER = "which players an account has, and which of them a name means"
    PLAYER = "who one player is: shared to enter them, and held alone to change them"
    RATINGS = "the ratings of an account's players"
    HISTOGRAMS = "folding the key changes into the histograms"


def hold(db: sa.Connection, lock: AdvisoryLock, of: str, *, shared: bool = False) -> None:
    """Wait for the lock of the account or player whose id is `of`."""
    _call(db, "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock", lock, of)


def hold_if_free(db: sa.Connection, lock: AdvisoryLock, of: str) -> bool:
    return bool(_call(db, "pg_try_advisory_xact_lock", lock, of))


def _call(db: sa.Connection, function: str, lock: AdvisoryLock, of: str) -> object:
    # A writer on SQLite has the whole file to itself already.
    if db.dialect.name != "postgresql":
        return True
    number = int.from_bytes(hashlib.sha256(f"{lock.name} {of}".encode()).digest()[:8], signed=True)
    return db.exec_driver_sql(f"SELECT {function}(%s::bigint)", (number,)).scalar()

"""Locks on what all tournaments share, held until the transaction ends.

To rule out deadlock, every writer goes in one order: tournaments by id, ROSTER, an account,
RATINGS, TOTALS. Each post waits for TOTALS, so take that one as late as possible.
"""

import enum

import sqlalchemy as sa

_NAMESPACE = int.from_bytes(b"qwix")


class AdvisoryLock(enum.Enum):
    ROSTER = 1  # players and their names: shared to enter a player, exclusive to change one
    RATINGS = 2
    TOTALS = 3


def hold(db: sa.Connection, lock: AdvisoryLock, *, shared: bool = False) -> None:
    # A writer on SQLite has the whole file to itself already.
    if db.dialect.name == "postgresql":
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        db.exec_driver_sql(f"SELECT {function}({_NAMESPACE}, {lock.value})")

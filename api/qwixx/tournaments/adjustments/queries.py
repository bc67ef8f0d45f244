"""Reading and writing adjustments."""

import datetime as dt

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.tournaments import adjustments
from qwixx.tournaments.adjustments.model import NewAdjustment, StoredAdjustment


def add(
    db: sa.Connection, tournament_id: str, new: NewAdjustment, created_at: dt.datetime
) -> StoredAdjustment:
    insert = sa.insert(adjustments).values(
        tournament_id=tournament_id, created_at=created_at, **records.values(new, NewAdjustment)
    )
    return records.one(db, StoredAdjustment, insert.returning(adjustments))


def last_round(db: sa.Connection, tournament_id: str) -> int:
    """Find the last round that has an adjustment, or 0."""
    query = sa.select(sa.func.max(adjustments.c.round)).filter_by(tournament_id=tournament_id)
    return db.scalar(query) or 0


def remove(db: sa.Connection, tournament_id: str, id_: str) -> StoredAdjustment | None:
    delete = sa.delete(adjustments).filter_by(tournament_id=tournament_id, id=id_)
    return records.first(db, StoredAdjustment, delete.returning(adjustments))


_EVERY = (
    sa.select(adjustments)
    .where(records.given(adjustments.c.tournament_id))
    .order_by(adjustments.c.created_at, adjustments.c.id)
)


def every(db: sa.Connection, tournament_id: str) -> list[StoredAdjustment]:
    return records.every(db, StoredAdjustment, _EVERY, tournament_id=tournament_id)

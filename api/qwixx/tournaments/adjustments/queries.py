"""Reading and writing adjustments."""

from typing import Any

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.tournaments import adjustments
from qwixx.tournaments.adjustments.model import StoredAdjustment


def add(db: sa.Connection, **values: Any) -> StoredAdjustment:
    return records.one(
        db, StoredAdjustment, sa.insert(adjustments).values(values).returning(adjustments)
    )


def remove(db: sa.Connection, tournament_id: str, id_: str) -> StoredAdjustment | None:
    delete = sa.delete(adjustments).filter_by(tournament_id=tournament_id, id=id_)
    return records.first(db, StoredAdjustment, delete.returning(adjustments))


def every(db: sa.Connection, tournament_id: str) -> list[StoredAdjustment]:
    query = sa.select(adjustments).filter_by(tournament_id=tournament_id)
    return records.every(
        db, StoredAdjustment, query.order_by(adjustments.c.created_at, adjustments.c.id)
    )

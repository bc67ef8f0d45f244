"""Reading and writing adjustments."""

from typing import Any

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.tournaments import adjustments
from qwixx.tournaments.adjustments.model import Adjustment


def add(db: sa.Connection, **values: Any) -> Adjustment:
    return records.one(db, Adjustment, sa.insert(adjustments).values(values).returning(adjustments))


def remove(db: sa.Connection, tournament_id: str, id_: str) -> Adjustment | None:
    delete = sa.delete(adjustments).filter_by(tournament_id=tournament_id, id=id_)
    return records.first(db, Adjustment, delete.returning(adjustments))


def every(db: sa.Connection, tournament_id: str) -> list[Adjustment]:
    query = sa.select(adjustments).filter_by(tournament_id=tournament_id)
    return records.every(db, Adjustment, query.order_by(adjustments.c.created_at, adjustments.c.id))

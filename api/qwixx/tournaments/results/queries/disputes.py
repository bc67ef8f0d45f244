"""Results that were posted for a table which had a different one."""

from typing import Any

import sqlalchemy as sa

from qwixx.accounts.audit.queries import with_author
from qwixx.database import records
from qwixx.database.tables.base import now
from qwixx.database.tables.results import disputes, result_versions, results
from qwixx.tournaments.results.model import Dispute

_STATUS = sa.case(
    (disputes.c.dismissed_at.is_not(None), "dismissed"),
    (disputes.c.version < results.c.version, "superseded"),
    else_="open",
)


def add(db: sa.Connection, **values: Any) -> str:
    return str(db.scalar(sa.insert(disputes).returning(disputes.c.id), values))


def dismiss(db: sa.Connection, dispute_id: str) -> None:
    db.execute(sa.update(disputes).where(disputes.c.id == dispute_id).values(dismissed_at=now()))


def of(
    db: sa.Connection, tournament_id: str, status: str | None = None, **equal: Any
) -> list[Dispute]:
    """A tournament's disputes whose columns have these values, oldest first."""
    query = (
        with_author(disputes)
        # Where it was posted, even if the result has since been moved.
        .add_columns(result_versions.c.round, result_versions.c.table_number)
        .add_columns(_STATUS.label("status"))
        .join_from(disputes, result_versions)
        .join(results, results.c.id == disputes.c.result_id)
        .where(results.c.tournament_id == tournament_id)
        .where(*(disputes.c[name] == value for name, value in equal.items()))
        .order_by(disputes.c.created_at, disputes.c.id)
    )
    return records.every(db, Dispute, query.where(_STATUS.in_([status])) if status else query)

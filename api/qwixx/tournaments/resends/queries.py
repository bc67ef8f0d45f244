"""Senders' own ids for a ladder's games. They are kept as the results' sources, and so archived."""

import sqlalchemy as sa

from qwixx.database import records
from qwixx.database.tables.results import results

# Sets them apart from the sources of imported games.
_PREFIX = "client:"
_RESULT_ID = sa.select(results.c.id).where(records.given(*results.c["tournament_id", "source"]))


def result_id_for(db: sa.Connection, ladder_id: str, client_id: str) -> str | None:
    where = {"tournament_id": ladder_id, "source": _PREFIX + client_id}
    found: str | None = db.scalar(_RESULT_ID, where)
    return found


def keep(db: sa.Connection, result_id: str, client_id: str) -> None:
    db.execute(sa.update(results).filter_by(id=result_id).values(source=_PREFIX + client_id))

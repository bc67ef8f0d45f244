"""A tournament's whole history, read and written at once, and where it was restored from."""

from typing import Any

import sqlalchemy as sa

from qwixx.accounts.audit.queries import with_author
from qwixx.database import records
from qwixx.database.tables.accounts import audit_entries
from qwixx.database.tables.results import disputes, result_versions, results
from qwixx.database.tables.tournaments import entrants, tournaments
from qwixx.tournaments.model import Tournament

Rows = list[dict[str, Any]]


def _rows(db: sa.Connection, query: sa.Select[Any]) -> Rows:
    return [dict(row) for row in db.execute(query).mappings()]


def _of_results(table: sa.Table, tournament_id: str) -> sa.Select[Any]:
    query = with_author(table).join(results, results.c.id == table.c.result_id)
    return query.where(results.c.tournament_id == tournament_id)


def versions_of(db: sa.Connection, tournament_id: str) -> Rows:
    """Each result's versions together, oldest first."""
    order = (results.c.round, results.c.table_number, results.c.id, result_versions.c.version)
    query = _of_results(result_versions, tournament_id).add_columns(results.c.source)
    return _rows(db, query.order_by(*order))


def disputes_of(db: sa.Connection, tournament_id: str) -> Rows:
    order = (disputes.c.created_at, disputes.c.id)
    return _rows(db, _of_results(disputes, tournament_id).order_by(*order))


def audit_of(db: sa.Connection, tournament_id: str) -> Rows:
    query = with_author(audit_entries).where(audit_entries.c.tournament_id == tournament_id)
    return _rows(db, query.order_by(audit_entries.c.id))


def entrants_of(db: sa.Connection, tournament_id: str) -> Rows:
    query = sa.select(entrants).filter_by(tournament_id=tournament_id)
    return _rows(db, query.order_by(entrants.c.number))


# A tournament's id where it began, which stays the same however often it is moved.
_ORIGIN = sa.func.coalesce(tournaments.c.origin, tournaments.c.id)


def origin_of(db: sa.Connection, tournament_id: str) -> str:
    return str(db.scalar(sa.select(_ORIGIN).where(tournaments.c.id == tournament_id)))


def is_excluded(db: sa.Connection, origin: str) -> bool:
    """Tell whether an admin has excluded this tournament, or any copy of it, on this server."""
    same = (tournaments.c.id == origin) | (tournaments.c.origin == origin)
    return bool(db.scalar(sa.select(sa.exists().where(same, tournaments.c.excluded))))


def with_origin(db: sa.Connection, account_id: str, origin: str, **equal: Any) -> list[Tournament]:
    """The account's tournaments that began as that one, the one itself included."""
    query = sa.select(tournaments).filter_by(account_id=account_id, **equal)
    return records.every(
        db, Tournament, query.where(sa.literal(origin) == _ORIGIN).order_by(tournaments.c.id)
    )

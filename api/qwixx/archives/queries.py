"""What only archives read: a tournament's whole log, and where it was restored from."""

import datetime as dt

import sqlalchemy as sa

from qwixx.accounts.audit.model import AuditEntry
from qwixx.accounts.audit.queries import with_author
from qwixx.database import records
from qwixx.database.tables.accounts import audit_entries
from qwixx.database.tables.results import disputes, results
from qwixx.database.tables.tournaments import tournaments
from qwixx.tournaments.model import Tournament

# A tournament's id where it began, which stays the same however often it is moved.
_ORIGIN = sa.func.coalesce(tournaments.c.origin, tournaments.c.id)


def audit_of(db: sa.Connection, tournament_id: str) -> list[AuditEntry]:
    """Read a tournament's whole log, oldest first."""
    query = with_author(audit_entries).where(audit_entries.c.tournament_id == tournament_id)
    return records.every(db, AuditEntry, query.order_by(audit_entries.c.id))


def audit_length(db: sa.Connection, tournament_id: str) -> int:
    query = sa.select(sa.func.count()).where(audit_entries.c.tournament_id == tournament_id)
    return db.execute(query).scalar_one()


def dismissals(db: sa.Connection, tournament_id: str) -> dict[str, dt.datetime | None]:
    """Read when each of a tournament's disputes was dismissed, if it was."""
    query = sa.select(disputes.c.id, disputes.c.dismissed_at)
    query = query.join(results, results.c.id == disputes.c.result_id)
    return dict(db.execute(query.where(results.c.tournament_id == tournament_id)).all())


def origin_of(db: sa.Connection, tournament_id: str) -> str:
    return str(db.scalar(sa.select(_ORIGIN).where(tournaments.c.id == tournament_id)))


def is_excluded(db: sa.Connection, origin: str) -> bool:
    """Tell whether an admin has excluded this tournament, or any copy of it, on this server."""
    same = (tournaments.c.id == origin) | (tournaments.c.origin == origin)
    return bool(db.scalar(sa.select(sa.exists().where(same, tournaments.c.excluded))))


def copies(
    db: sa.Connection, account_id: str, origin: str, digest: str | None = None
) -> list[Tournament]:
    """List the account's tournaments that began as `origin`, that one included.

    Discarded ones are left out, so that an archive can take the place of a spoiled tournament.

    A `digest` narrows them to those that were restored from the archive that has it.
    """
    query = sa.select(tournaments).filter_by(account_id=account_id, discarded=False)
    if digest:
        query = query.filter_by(archive_digest=digest)
    query = query.where(sa.literal(origin) == _ORIGIN).order_by(tournaments.c.id)
    return records.every(db, Tournament, query)

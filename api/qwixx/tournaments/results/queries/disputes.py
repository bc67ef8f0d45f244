"""Results that were posted for a table which had a different one."""

import datetime as dt

import sqlalchemy as sa

from qwixx.accounts.audit.model import Authored
from qwixx.accounts.audit.queries import with_author
from qwixx.accounts.model import Caller
from qwixx.database.tables.accounts import audit_entries
from qwixx.database.tables.base import now
from qwixx.database.tables.results import disputes, result_versions, results
from qwixx.tournaments.results import stored_json
from qwixx.tournaments.results.model import Contradiction, Dispute, ResultVersion

_STATUS = sa.case(
    (disputes.c.dismissed_at.is_not(None), "dismissed"),
    (disputes.c.version < results.c.version, "superseded"),
    else_="open",
)


_DISPUTES = (
    with_author(disputes)
    # Where it was posted, even if the result has since been moved.
    .add_columns(result_versions.c.round, result_versions.c.table_number, _STATUS.label("status"))
    .join_from(disputes, result_versions)
    .join(results, results.c.id == disputes.c.result_id)
    .order_by(disputes.c.created_at, disputes.c.id)
)


def add(
    db: sa.Connection,
    against: ResultVersion,
    posted: Contradiction,
    author: Caller,
    created_at: dt.datetime,
    dismissed_at: dt.datetime | None = None,
) -> str:
    insert = sa.insert(disputes).values(
        result_id=against.result_id,
        version=against.version,
        player_ids=posted.player_ids,
        differences=stored_json.dump_differences(posted.differences),
        account_id=author.account_id,
        key_id=author.key_id,
        created_at=created_at,
        dismissed_at=dismissed_at,
        **stored_json.dump_evidence(posted.evidence),
    )
    return str(db.scalar(insert.returning(disputes.c.id)))


def dismiss(db: sa.Connection, dispute_id: str) -> None:
    db.execute(sa.update(disputes).where(disputes.c.id == dispute_id).values(dismissed_at=now()))


def of(db: sa.Connection, tournament_id: str, status: str | None = None) -> list[Dispute]:
    """Read a tournament's disputes, or those in one state, oldest first."""
    query = _DISPUTES.where(results.c.tournament_id == tournament_id)
    return _read(db, query.where(_STATUS.in_([status])) if status else query)


def get(db: sa.Connection, tournament_id: str, dispute_id: str) -> Dispute | None:
    query = _DISPUTES.where(results.c.tournament_id == tournament_id, disputes.c.id == dispute_id)
    return next(iter(_read(db, query)), None)


def against(db: sa.Connection, result: ResultVersion, key_id: str | None) -> list[Dispute]:
    """Read one key's disputes of this version."""
    same = (disputes.c.result_id == result.result_id, disputes.c.version == result.version)
    return _read(db, _DISPUTES.where(*same, disputes.c.key_id == key_id))


def named_in_audit(db: sa.Connection, tournament_id: str, action: str) -> set[str]:
    """List the ids of the disputes that the audit log records this action for."""
    query = sa.select(audit_entries.c.details).filter_by(tournament_id=tournament_id, action=action)
    return {details["dispute_id"] for details in db.scalars(query)}


def _read(db: sa.Connection, query: sa.Executable) -> list[Dispute]:
    return [
        Dispute(
            player_ids=row.player_ids,
            evidence=stored_json.load_evidence(row.sheets, row.game, row.ended_early),
            differences=stored_json.load_differences(row.differences),
            id=row.id,
            result_id=row.result_id,
            version=row.version,
            round=row.round,
            table_number=row.table_number,
            status=row.status,
            by=Authored(row.account_id, row.account_name, row.key_id, row.key_name, row.created_at),
        )
        for row in db.execute(query)
    ]

"""First answers, kept so that a request repeated with its Idempotency-Key gets the same one."""

import datetime as dt
from dataclasses import dataclass

import sqlalchemy as sa

from qwixx.database import dialects, records
from qwixx.database.tables.accounts import idempotency_records
from qwixx.database.tables.base import now

KEPT_FOR = dt.timedelta(days=7)
_SWEPT_AT_ONCE = 100
# Expired answers gather for this long, so that a busy server need not sweep at every write.
_SWEPT_AFTER = dt.timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Scope:
    key_id: str
    route: str
    idempotency_key: str


@dataclass(frozen=True, slots=True)
class IdempotencyRecord:
    fingerprint: str
    status: int
    headers: dict[str, str]
    body: str


_EXPIRED = idempotency_records.c.created_at < sa.bindparam("expiry")


def _keep_first(insert: dialects.Insert) -> sa.Executable:
    fresh = {c.name: insert.excluded[c.name] for c in idempotency_records.c if not c.primary_key}
    insert = insert.on_conflict_do_update(
        index_elements=idempotency_records.primary_key, set_=fresh, where=_EXPIRED
    )
    oldest = sa.select(sa.func.min(idempotency_records.alias().c.created_at))
    return insert.returning(oldest.label("oldest"))


_KEEP = dialects.upserts(idempotency_records, _keep_first)
_SWEEP = sa.delete(idempotency_records).where(
    sa.tuple_(*idempotency_records.primary_key).in_(
        sa.select(*idempotency_records.primary_key)
        .where(_EXPIRED)
        .order_by(idempotency_records.c.created_at)
        .limit(_SWEPT_AT_ONCE)
        .with_for_update(skip_locked=True)
    )
)


_FIRST = sa.select(idempotency_records).where(
    records.given(*idempotency_records.primary_key), ~_EXPIRED
)


def first_answer(db: sa.Connection, scope: Scope) -> IdempotencyRecord | None:
    where = records.values(scope) | {"expiry": now() - KEPT_FOR}
    return records.first(db, IdempotencyRecord, _FIRST, **where)


def keep(db: sa.Connection, scope: Scope, answer: IdempotencyRecord) -> bool:
    """Store an answer, unless there is a first one. Waits for one that is being committed."""
    expiry = now() - KEPT_FOR
    row = records.values(scope) | records.values(answer) | {"expiry": expiry}
    kept = db.execute(_KEEP[db.dialect.name], row).first()
    # Writes sweep a little, so nothing has to be scheduled.
    if kept and kept.oldest and kept.oldest < expiry - _SWEPT_AFTER:
        db.execute(_SWEEP, {"expiry": expiry})
    return kept is not None

"""First answers, kept so that a request repeated with its Idempotency-Key gets the same one."""

import datetime as dt
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from qwixx.database import dialects, records
from qwixx.database.tables.accounts import idempotency_records
from qwixx.database.tables.base import now

KEPT_FOR = dt.timedelta(days=7)
_SWEPT_AT_ONCE = 100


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


def _take_if_expired(insert: dialects.Insert) -> sa.Executable:
    fresh = {name: insert.excluded[name] for name in ("fingerprint", "created_at")}
    insert = insert.on_conflict_do_update(
        index_elements=idempotency_records.primary_key, set_=fresh, where=_EXPIRED
    )
    return insert.returning(idempotency_records.c.key_id)


_CLAIM = dialects.upserts(idempotency_records, _take_if_expired)
# An UPDATE keeps the columns' own names for the values that it sets.
_KEEP = sa.update(idempotency_records).where(
    *(part == sa.bindparam(f"of_{part.name}") for part in idempotency_records.primary_key)
)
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
    return records.first(db, IdempotencyRecord, _FIRST, **asdict(scope), expiry=now() - KEPT_FOR)


def claim(db: sa.Connection, scope: Scope, fingerprint: str) -> IdempotencyRecord | None:
    """Take the key for this transaction, or else return its first answer.

    While another transaction holds the key, the insert waits for that one to end.
    """
    values = asdict(scope) | {"expiry": now() - KEPT_FOR}
    if db.scalar(_CLAIM[db.dialect.name], values | {"fingerprint": fingerprint}):
        return None
    return records.one(db, IdempotencyRecord, _FIRST, **values)


def keep(db: sa.Connection, scope: Scope, replay: IdempotencyRecord) -> None:
    where = {f"of_{name}": value for name, value in asdict(scope).items()}
    db.execute(_KEEP, where | asdict(replay))
    # Each write sweeps a little, so nothing has to be scheduled.
    db.execute(_SWEEP, {"expiry": now() - KEPT_FOR})

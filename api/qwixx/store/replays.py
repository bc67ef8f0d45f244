"""First answers, kept so that a request repeated with its Idempotency-Key gets the same one."""

import datetime as dt
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from qwixx.store import dialects, records
from qwixx.store.tables.access import replays
from qwixx.store.tables.base import now

KEPT_FOR = dt.timedelta(days=7)
_SWEPT_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Scope:
    key_id: str
    route: str
    idempotency_key: str


@dataclass(frozen=True, slots=True)
class Replay:
    fingerprint: str
    status: int
    headers: dict[str, str]
    body: str


def claim(db: sa.Connection, scope: Scope, fingerprint: str) -> Replay | None:
    """Take the key for this transaction, or else return its first answer.

    While another transaction holds the key, the insert waits for that one to end.
    """
    fresh = {"fingerprint": fingerprint, "created_at": now()}
    insert = dialects.upsert(db, replays).values(**asdict(scope), **fresh)
    insert = insert.on_conflict_do_update(
        index_elements=list(replays.primary_key), set_=fresh, where=_expired()
    )
    if db.scalar(insert.returning(replays.c.key_id)):
        return None
    return records.one(db, Replay, sa.select(replays).filter_by(**asdict(scope)))


def keep(db: sa.Connection, scope: Scope, replay: Replay) -> None:
    db.execute(sa.update(replays).filter_by(**asdict(scope)).values(asdict(replay)))
    # Each write sweeps a little, so nothing has to be scheduled.
    expired = sa.select(*replays.primary_key).where(_expired()).limit(_SWEPT_AT_ONCE)
    unheld = expired.with_for_update(skip_locked=True)
    db.execute(sa.delete(replays).where(sa.tuple_(*replays.primary_key).in_(unheld)))


def _expired() -> sa.ColumnElement[bool]:
    return sa.and_(replays.c.created_at < now() - KEPT_FOR)

"""Results and their versions. A version is never changed, except to note its confirmation."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from qwixx.accounts.audit.queries import with_author
from qwixx.database import records
from qwixx.database.tables.base import now
from qwixx.database.tables.results import result_versions, results
from qwixx.paging import Page, Window
from qwixx.tournaments.results.model import Json, ResultVersion

_VERSIONS = (
    with_author(result_versions)
    .add_columns(results.c.tournament_id)
    .join(results, results.c.id == result_versions.c.result_id)
)
_LATEST = _VERSIONS.where(results.c.version == result_versions.c.version)
_LATEST_OF = _LATEST.where(records.given(results.c.id))
# Spelled like the partial index, which SQLite uses only then.
_CURRENT = sa.text("NOT results.void")
_AT_TABLE = _LATEST.where(
    records.given(*results.c["tournament_id", "round", "table_number"]), _CURRENT
)
_ADD = sa.insert(results).returning(results.c.id)
_TABLE_ORDER = (results.c.round, results.c.table_number, results.c.id)


def add(db: sa.Connection, tournament_id: str, source: str | None, content: Json) -> ResultVersion:
    head = {"tournament_id": tournament_id, "source": source, **_head(1, content)}
    result_id = db.execute(_ADD, head).scalar_one()
    return _add_version(db, result_id, 1, content)


def supersede(db: sa.Connection, latest: ResultVersion, changes: Json) -> ResultVersion:
    """Add the next version: the latest one with these changes, and not yet confirmed."""
    kept = [name for name in result_versions.c.keys() if name not in _OF_ONE_VERSION]  # noqa: SIM118
    content = {name: getattr(latest, name) for name in kept} | changes
    head = _head(latest.version + 1, content)
    db.execute(sa.update(results).where(results.c.id == latest.result_id).values(head))
    return _add_version(db, latest.result_id, latest.version + 1, content)


_OF_ONE_VERSION = ("result_id", "version", "confirmed_at", "created_at")


def _head(version: int, content: Mapping[str, Any]) -> Json:
    return {"version": version} | {key: content[key] for key in ("round", "table_number", "void")}


def _add_version(db: sa.Connection, result_id: str, version: int, content: Json) -> ResultVersion:
    db.execute(sa.insert(result_versions), {**content, "result_id": result_id, "version": version})
    return records.one(db, ResultVersion, _LATEST_OF, id=result_id)


def confirm(db: sa.Connection, latest: ResultVersion) -> ResultVersion:
    update = sa.update(result_versions).values(confirmed_at=now())
    db.execute(update.filter_by(result_id=latest.result_id, version=latest.version))
    return records.one(db, ResultVersion, _LATEST_OF, id=latest.result_id)


def latest(db: sa.Connection, tournament_id: str, result_id: str) -> ResultVersion | None:
    query = _LATEST.where(results.c.tournament_id == tournament_id, results.c.id == result_id)
    return records.first(db, ResultVersion, query)


def versions(db: sa.Connection, result_id: str) -> list[ResultVersion]:
    query = _VERSIONS.where(results.c.id == result_id).order_by(result_versions.c.version)
    return records.every(db, ResultVersion, query)


def _select(
    tournament_id: str, void: bool, round_: int | None, table: int | None
) -> sa.Select[Any]:
    query = _LATEST.where(results.c.tournament_id == tournament_id)
    query = query.where(results.c.void if void else _CURRENT)
    if round_ is not None:
        query = query.where(results.c.round == round_)
    if table is not None:
        query = query.where(results.c.table_number == table)
    return query.order_by(*_TABLE_ORDER)


def current(
    db: sa.Connection, tournament_id: str, round_: int | None = None
) -> list[ResultVersion]:
    return records.every(db, ResultVersion, _select(tournament_id, False, round_, None))


def at_table(
    db: sa.Connection, tournament_id: str, round_: int, table: int
) -> ResultVersion | None:
    where = {"tournament_id": tournament_id, "round": round_, "table_number": table}
    return records.first(db, ResultVersion, _AT_TABLE, **where)


def page(
    db: sa.Connection,
    tournament_id: str,
    window: Window,
    *,
    void: bool = False,
    round_: int | None = None,
    table: int | None = None,
) -> Page[ResultVersion]:
    query = _select(tournament_id, void, round_, table).limit(window.limit + 1)
    if after := window.after(int, int, str):
        query = query.where(sa.tuple_(*_TABLE_ORDER) > after)
    found = records.every(db, ResultVersion, query)
    return window.page(found, lambda result: [result.round, result.table_number, result.result_id])
